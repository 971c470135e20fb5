import { Metrics } from '../src/metrics.ts';

test('a duration counts in every bucket that holds it, and an undeclared label as other', async () => {
  const metrics = new Metrics();
  const durations = metrics.durationsBy('t', 'Time', 'method', ['known', 'other']);
  for (const seconds of [0.5, 0.75, 1000]) durations.observe('known', seconds);
  durations.observe("a caller's text", 1);

  const text = await metrics.render();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      't_bucket{le="0.2",method="known"} 0',
      't_bucket{le="0.5",method="known"} 1',
      't_bucket{le="300",method="known"} 2',
      't_bucket{le="+Inf",method="known"} 3',
      't_sum{method="known"} 1001.25',
      't_count{method="other"} 1',
    ]),
  );
  expect(text).not.toContain('caller');
});
