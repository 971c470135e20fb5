/** Runs of `work` never overlap. Calls made during a run share the next run. */
export function oneAtATime(
  work: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let [last, next]: [Promise<void>, Promise<void> | undefined] = [Promise.resolve(), undefined];
  return () =>
    (next ??= last = last.then(async () => {
      next = undefined;
      await work().catch(onError);
    }));
}
