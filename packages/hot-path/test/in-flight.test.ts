import * as fc from 'fast-check';
import { InFlight } from '../src/in-flight.ts';

test('it answers as a Map does', async () => {
  const steps = fc.array(fc.tuple(fc.nat(5), fc.option(fc.string())));
  await fc.assert(
    fc.property(steps, (changes) => {
      const [ours, map] = [new InFlight<number, string>(), new Map<number, string>()];
      for (const [key, value] of changes) {
        const [got, wanted] = [ours, map].map((each) => [
          value === null ? each.delete(key) : void each.set(key, value),
          each.get(key),
          each.size,
          [...each.keys()],
          [...each.values()],
        ]);
        expect(got).toEqual(wanted);
      }
    }),
    { seed: 1 },
  );
});
