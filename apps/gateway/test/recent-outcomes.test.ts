import * as fc from 'fast-check';
import { RecentOutcomes } from '../src/servers/recent-outcomes.ts';

/** The changes of the stored state, for calls that fail (x) or succeed (.). */
function alertsFor(calls: string): string[] {
  const recent = new RecentOutcomes();
  const alerts: string[] = [];
  for (const call of calls) {
    const verdict = call === 'x' ? recent.failed() : recent.succeeded();
    const state = verdict === 'recovered' ? verdict : verdict && 'failing';
    if (state && state !== (alerts.at(-1) ?? 'recovered')) alerts.push(state);
  }
  return alerts;
}

test.each([
  ['xxxx.....', []],
  ['x...'.repeat(50), []],
  [`${'.'.repeat(100)}xxxxx`, ['failing']],
  ['x.'.repeat(50), ['failing']],
  [`${'x'.repeat(50)}.....`, ['failing', 'recovered']],
  ['xxxxx.....'.repeat(10), ['failing', 'recovered', 'failing']],
])('%s gives %j', (calls, alerts) => expect(alertsFor(calls)).toEqual(alerts));

test('whatever came before, a server that only fails ends as failing, and one that only works as recovered', async () => {
  const calls = fc.string({ unit: fc.constantFrom('x', '.', 'xxxxx', '.....'), maxLength: 60 });
  await fc.assert(
    fc.property(calls, (before) => {
      expect(alertsFor(before + 'x'.repeat(20)).at(-1)).toBe('failing');
      expect(alertsFor(before + '.'.repeat(1000)).at(-1)).not.toBe('failing');
    }),
    { seed: 21 },
  );
});
