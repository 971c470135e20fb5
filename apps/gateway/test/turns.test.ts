import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { Turns } from '../src/core/turns.ts';

const burst = (turns: Turns, tenant: string) => Array.from({ length: 20 }, () => turns.take(tenant));

test('a tenant that is alone never waits', () => {
  expect(burst(new Turns(), 'a').filter(Boolean)).toEqual([]);
});

test("a burst is spread over turns, and another tenant's request goes ahead of it", async () => {
  const turns = new Turns();
  void turns.take('quiet');
  let begun = 0;
  const all = burst(turns, 'loud').map((turn) => Promise.resolve(turn).then(() => begun++));
  await nextTurn();
  expect([begun, turns.take('quiet')]).toEqual([4, undefined]);
  await Promise.all(all);
});

test("every request begins, and each tenant's in the order they came", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(fc.constantFrom('a', 'b', 'c'))), async (arrivals) => {
      const turns = new Turns();
      const begun: [string, number][] = [];
      const all: Promise<void>[] = [];
      const serve = async (tenant: string, number: number) => {
        const turn = turns.take(tenant);
        if (turn) await turn;
        begun.push([tenant, number]);
      };
      for (const tenants of arrivals) {
        for (const tenant of tenants) all.push(serve(tenant, all.length));
        await nextTurn();
      }
      await Promise.all(all);
      const came = arrivals.flat().map((tenant, number): [string, number] => [tenant, number]);
      const byTenant = (some: typeof begun) => Object.groupBy(some, ([tenant]) => tenant);
      expect(byTenant(begun)).toEqual(byTenant(came));
    }),
    { seed: 8 },
  );
});
