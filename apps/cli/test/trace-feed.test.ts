import type { Trace } from '@berth/contracts';
import * as fc from 'fast-check';
import { PAGE_SIZE, TraceFeed } from '../src/traces/trace-feed.ts';

/** A store that lists by start time, newest first, as the API does. */
function feedOf(startTimes: number[]): TraceFeed {
  return new TraceFeed(async (cursor) => {
    const from = Number(cursor ?? 0);
    const times = startTimes.toSorted((a, b) => b - a).slice(from, from + PAGE_SIZE);
    return {
      data: times.map(
        (at) => ({ id: String(at), span_id: '', started_at: new Date(at).toISOString() }) as Trace,
      ),
      next_cursor: from + PAGE_SIZE < startTimes.length ? String(from + PAGE_SIZE) : null,
    };
  });
}

const idsFrom = async (feed: TraceFeed) => (await feed.poll()).traces.map(({ id }) => Number(id));
const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);

test('after the history, each trace comes once and in order, however they are bunched', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(500), fc.array(fc.nat(500), { maxLength: 5 }), async (history, bursts) => {
      const stored = range(0, history);
      const feed = feedOf(stored);
      expect(await idsFrom(feed)).toEqual(stored.slice(-PAGE_SIZE));
      for (const count of bursts) {
        const burst = range(stored.length, count);
        stored.push(...burst);
        expect(await idsFrom(feed)).toEqual(burst);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('a slow call is given when it ends, behind ones already seen', async () => {
  const stored = range(10, 5);
  const feed = feedOf(stored);
  await feed.poll();
  stored.push(3);
  expect(await idsFrom(feed)).toEqual([3]);
});

test('a flood is cut short, and said to be', async () => {
  const stored: number[] = [];
  const feed = feedOf(stored);
  await feed.poll();
  stored.push(...range(0, 5000));
  expect((await feed.poll()).skippedSome).toBe(true);
  expect(await feed.poll()).toEqual({ traces: [], skippedSome: false });
});

test('a call whose task is running comes once the task has ended', async () => {
  const trace = { id: '1', span_id: '', started_at: new Date(1).toISOString(), running: true } as Trace;
  const feed = new TraceFeed(async () => ({ data: [trace], next_cursor: null }));
  expect(await idsFrom(feed)).toEqual([]);
  trace.running = false;
  expect(await idsFrom(feed)).toEqual([1]);
});
