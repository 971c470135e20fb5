export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const quantile = (values: number[], share: number) =>
  Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? Number.NaN;

export const median = (values: number[]) => quantile(values, 0.5);

export const rounded = (value: number) => Number(value.toPrecision(3));

/** A miss fails the run, once the other measures have been taken. */
export function atMost(what: string, value: number, target: number): void {
  verdict(value <= target, `${what}: ${rounded(value)}, at most ${target}`);
}

export function atLeast(what: string, value: number, target: number): void {
  verdict(value >= target, `${what}: ${rounded(value)}, at least ${target}`);
}

function verdict(met: boolean, text: string): void {
  console.log(`${met ? 'met   ' : 'MISSED'} ${text}`);
  if (!met) process.exitCode = 1;
}

/** Rounds take turns, there and back, so that a noisy minute on the machine falls on everyone. */
export async function inTurns<C, R>(
  contenders: C[],
  rounds: number,
  measure: (contender: C) => Promise<R>,
): Promise<Map<C, R[]>> {
  const results = new Map(contenders.map((contender) => [contender, [] as R[]]));
  for (let round = 0; round < rounds; round++)
    for (const [contender, own] of round % 2 ? [...results].toReversed() : results)
      own.push(await measure(contender));
  return results;
}
