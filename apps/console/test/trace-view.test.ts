import type { Span, TraceDetail } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { textBlocksOf } from '../src/parts/traces/payload.ts';
import { lacksSpans } from '../src/screens/trace-view/completeness.ts';
import { failuresIn } from '../src/screens/trace-view/events.ts';
import { requestAround } from '../src/screens/trace-view/request-around.ts';
import { stateLossesIn } from '../src/screens/trace-view/notices.ts';
import { span } from './support/spans.ts';

const request = span('request', 'request', 'callers-own');
const queue = span('queue', 'queue', 'request');
const execute = span('execute', 'execute', 'request');

test.each([
  ['a request that needed no worker', [request], false],
  ['a finished task', [request, queue, execute], false],
  [
    'a task whose sandbox did not start',
    [request, queue, span('c', 'cold_start', 'request', { status: 'error' })],
    false,
  ],
  ['a task that has only left the queue', [request, queue, span('c', 'cold_start', 'request')], true],
  ['a fetch without the span that made it', [request, span('fetch', 'outbound', 'execute')], true],
])('whether spans are still to come, for %s', (_name, spans, expected) => {
  expect(lacksSpans(spans)).toBe(expected);
});

describe('failures', () => {
  const failed = span('request', 'request', null, {
    status: 'error',
    status_message: 'Too much CPU',
    attributes: { [ATTR.errorType]: 'cpu_limit' },
  });

  test.each(['', 'holed', 'two\n    at lines'])(
    'an exception with the message %j is shown once, with its frames',
    (message) => {
      const attributes = {
        [ATTR.exceptionType]: 'TypeError',
        [ATTR.exceptionMessage]: message,
        [ATTR.exceptionStack]: `TypeError: ${message}\n    at sink (sink.ts:4:9)`,
      };
      const threw = { ...execute, events: [{ name: 'exception', time_ms: 0, attributes }] };
      expect(failuresIn([failed, threw])).toEqual([
        { type: 'TypeError', message, frames: ['at sink (sink.ts:4:9)'], spanId: 'execute' },
      ]);
    },
  );

  test('a request that failed without an exception gives its own reason', () => {
    expect(failuresIn([failed, execute])).toEqual([
      { type: 'cpu_limit', message: 'Too much CPU', frames: [] },
    ]);
  });

  test('a failed fetch that the tool got over is no failure of the trace', () => {
    expect(failuresIn([request, execute, span('f', 'outbound', 'execute', { status: 'error' })])).toEqual([]);
  });
});

test('a result of only text is unwrapped, and any other is left whole', () => {
  const content = [
    { type: 'text', text: '{"a":1}' },
    { type: 'text', text: '7' },
  ];
  expect(textBlocksOf(JSON.stringify({ content }))).toEqual([
    { text: '{"a":1}', isJson: true },
    { text: '7', isJson: false },
  ]);
  const others = [
    JSON.stringify({ content: [...content, { type: 'image' }] }),
    '{"content":[null]}',
    '{"content":[',
    'null',
  ];
  expect(others.map(textBlocksOf)).toEqual(others.map(() => undefined));
});

test('a span belongs to its nearest request, or to the first if it has none', () => {
  const nested = span('nested', 'request', 'execute');
  const inner = span('inner', 'execute', 'nested');
  const ring = span('ring', 'custom', 'ring');
  const trace = { name: 'first', spans: [request, execute, nested, inner, ring] } as TraceDetail;
  expect([execute, inner, ring].map((from) => requestAround(trace, from).name)).toEqual([
    'request',
    'nested',
    'first',
  ]);
});

test("only the platform's spans can say that state was lost", () => {
  const saying = (role: string) =>
    ({ attributes: { [ATTR.role]: role, [ATTR.stateLost]: `Said by ${role}` } }) as unknown as Span;
  expect(stateLossesIn([saying('execute'), saying('custom')])).toEqual(['Said by execute']);
});
