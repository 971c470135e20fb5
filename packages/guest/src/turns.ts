import { TURN_MARK } from '@berth/contracts/wire-names';

/** Writes at once, even if the event loop never turns again. Taken before `console` is patched. */
export let writeLine: (line: string) => void = console.log.bind(console);

/** For a sandbox whose worker does not look for these lines. */
export function writeNoLines(): void {
  writeLine = () => {};
}

let latestStarted = 0;

/**
 * Notes whose code is about to run. The worker reads this to tell a busy process from a stuck one,
 * to blame the right call for a runaway, and to send again the calls that never began.
 */
export function markTurn(callId: number): void {
  latestStarted = Math.max(latestStarted, callId);
  writeLine(`${TURN_MARK} ${callId} ${latestStarted}`);
}

/** Lets a short chain of promises run to its end. JavaScript has no way to wait for all of them. */
export async function runOtherMicrotasks(): Promise<void> {
  for (let tick = 0; tick < 6; tick++) await Promise.resolve();
}
