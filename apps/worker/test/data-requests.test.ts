import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { DataAnswer, DataRequest } from '@berth/contracts';
import { answerWithRetries } from '../src/versions/data-requests.ts';

const OK: DataAnswer = { status: 200, headers: {}, body: '' };
const IN_DOUBT: DataAnswer = { ...OK, status: 503, refusal: 'unavailable' };
const NOT_SENT: DataAnswer = { ...IN_DOUBT, headers: { 'retry-after': '1' } };

/** Resolves to each body that the data API was sent. */
async function bodiesSent(answers: DataAnswer[], mayWait = () => true): Promise<string[]> {
  const bodies: string[] = [];
  const answer = async ({ body }: DataRequest) => answers[bodies.push(await text(body)) - 1]!;
  const request = { body: Readable.from([Buffer.from('SELECT'), Buffer.from(' 1')]) } as DataRequest;
  await answerWithRetries({ answer }, request, 100, mayWait);
  return bodies;
}

test('a statement that never reached the database is sent again, whole', async () => {
  expect(await bodiesSent([NOT_SENT, OK])).toEqual(['SELECT 1', 'SELECT 1']);
});

test('a statement that may have run is not', async () => {
  expect(await bodiesSent([IN_DOUBT, OK])).toHaveLength(1);
});

test('a direct call does not wait', async () => {
  expect(await bodiesSent([NOT_SENT, OK], () => false)).toHaveLength(1);
});

test("a task's statement is not sent after the task has been stopped", async () => {
  const isRunning = [true, false];
  expect(await bodiesSent([NOT_SENT, OK], () => isRunning.shift()!)).toHaveLength(1);
});
