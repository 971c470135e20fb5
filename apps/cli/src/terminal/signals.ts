/** Ctrl-C reaches us twice at once when a launcher passes it on. */
const ECHO_MS = 500;

/** `asked` resolves at the first request to stop, and `insisted` at a later one. */
export function stopSignals(): { asked: Promise<void>; insisted: Promise<void> } {
  const asked = Promise.withResolvers<void>();
  const insisted = Promise.withResolvers<void>();
  let firstAt: number | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      asked.resolve();
      if (performance.now() - firstAt > ECHO_MS) insisted.resolve();
    });
  }
  return { asked: asked.promise, insisted: insisted.promise };
}
