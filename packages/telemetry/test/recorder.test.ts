import { jest } from '@jest/globals';
import { Recorder } from '../src/recorder.ts';
import { isTraceRow } from '../src/entries/trace-rows.ts';
import { Tracing } from '../src/tracing.ts';
import { recordRequest, type RequestFacts } from './support/spans.ts';

const ROW_BYTES = 10_000;

/** A recorder with room for `rows` traces, whose database is away at first. */
function recorderWithRoom(rows: number) {
  const database = { away: true, slow: false, attempts: 0, names: [] as string[] };
  const recorder = new Recorder({
    backlogBytes: (rows + 0.5) * ROW_BYTES,
    onError() {},
    async write(batch) {
      database.attempts++;
      if (database.slow) await new Promise((resolve) => setTimeout(resolve, 60));
      if (database.away) throw new Error('The database is away.');
      database.names.push(...batch.filter(isTraceRow).map(({ name }) => name));
    },
  });
  const tracing = new Tracing([recorder]);
  const record = (name: string, facts?: RequestFacts) =>
    recordRequest(tracing, 'project', { name, attributes: { padding: 'x'.repeat(ROW_BYTES) }, ...facts });
  return { database, recorder, record };
}

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

test('traces wait for an absent database and are written when it is back', async () => {
  const { database, recorder, record } = recorderWithRoom(10);
  record('first');
  await jest.advanceTimersByTimeAsync(5000);
  record('second');
  database.away = false;
  await jest.advanceTimersByTimeAsync(5000);
  expect(database.names).toEqual(['first', 'second']);
  expect(recorder).toMatchObject({ stored: 2, dropped: 0 });
});

test.each([
  [4, ['quick 1', 'failed', 'slow', 'cancelled']],
  [3, ['failed', 'slow', 'cancelled']],
  [2, ['failed', 'slow']],
])('with room for %i, quick successes are dropped first and counted', async (room, kept) => {
  const { database, recorder, record } = recorderWithRoom(room);
  record('quick 1');
  record('failed', { errorType: 'tool_error' });
  record('quick 2');
  await recorder.forceFlush();
  record('slow', { durationMs: 5000 });
  record('cancelled', { errorType: 'cancelled' });
  database.away = false;
  await recorder.shutdown();
  expect(database.names).toEqual(kept);
  expect(recorder).toMatchObject({ stored: room, dropped: 5 - room });
});

test('steady traffic does not make it try an absent database more than once a second', async () => {
  const { database, record } = recorderWithRoom(10);
  database.slow = true;
  for (let elapsed = 0; elapsed < 5000; elapsed += 50) {
    record('steady');
    await jest.advanceTimersByTimeAsync(50);
  }
  expect(database.attempts).toBe(5);
});

test.each([true, false])(
  'shutting down leaves no timer to keep the process alive (away: %s)',
  async (away) => {
    const { database, recorder, record } = recorderWithRoom(10);
    database.away = away;
    record('last');
    await recorder.shutdown();
    record('late');
    expect(jest.getTimerCount()).toBe(0);
    expect(recorder).toMatchObject({ stored: away ? 0 : 1, dropped: away ? 1 : 0 });
  },
);
