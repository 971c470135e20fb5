import { atLeast, atMost } from '../support/report.ts';
import type { History } from './inflict.ts';
import { KINDS } from './kinds.ts';
import type { Reckoning } from './loads/load.ts';
import { LONG_MS } from './plan.ts';

const MOST_SHOWN = 40;

/** Prints the figures, and fails the run if a promise was broken or some kind of fault or load did no work. */
export function giveVerdict(
  { struck, missed, crashes }: History,
  reckonings: Reckoning[],
  asked: number,
): void {
  const kinds = KINDS.map(({ name }) => {
    const own = struck.filter(({ kind }) => kind === name);
    return {
      fault: name,
      struck: own.length,
      long: own.filter(({ lastsMs }) => lastsMs >= LONG_MS[0]).length,
    };
  });
  console.table(kinds);
  console.log(`${missed} more were drawn, and found nothing to strike.`);
  const work = reckonings.flatMap((each) => Object.entries(each.work));
  console.table(
    Object.fromEntries([...work, ...reckonings.flatMap(({ notes = {} }) => Object.entries(notes))]),
  );

  const violations = [...crashes, ...reckonings.flatMap((each) => each.violations)];
  const idle = [
    ...kinds.filter((kind) => kind.struck === 0).map(({ fault }) => fault),
    ...work.filter(([, count]) => count <= 0).map(([name]) => name),
  ];
  for (const line of violations.slice(0, MOST_SHOWN)) console.log(line);
  for (const name of idle) console.log(`None of: ${name}`);
  atLeast('Faults that struck', struck.length, asked);
  atMost('Kinds of fault or load that did no work', idle.length, 0);
  atMost('Violations', violations.length, 0);
}
