export interface Repeating {
  /** Resolves once a run that is under way has ended. */
  stop(): Promise<void>;
}

/** Runs `chore` now and after each pause, never twice at once. It continues after a failure. */
export function repeat(
  pauseMs: number,
  chore: () => Promise<unknown>,
  onError: (error: unknown) => void,
): Repeating {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  async function run(): Promise<void> {
    try {
      await chore();
    } catch (error) {
      onError(error);
    }
    if (!stopped) timer = setTimeout(() => void (running = run()), pauseMs);
  }
  let running = run();
  return {
    stop() {
      stopped = true;
      clearTimeout(timer);
      return running;
    },
  };
}
