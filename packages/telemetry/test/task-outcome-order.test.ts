import { ATTR, type Span } from '@berth/contracts';
import { settledSpans, withOutcomes } from '../src/task-outcomes.ts';

const request: Span = {
  id: 'request',
  parent_id: null,
  name: 'tools/call ship',
  status: 'ok',
  start_ms: 0,
  duration_ms: 5,
  events: [],
  attributes: { [ATTR.role]: 'request', [ATTR.taskStatus]: 'running' },
};
const [outcome] = settledSpans({
  traceId: '',
  requests: [request],
  status: 'completed',
  failure: undefined,
  endedAt: new Date(900),
}) as [Span];

test.each([
  ['after it', [request, outcome]],
  ['before it', [outcome, request]],
  ['twice', [request, outcome, outcome]],
])("a task's outcome completes its request when it is stored %s", (_when, spans) => {
  expect(withOutcomes(spans)).toMatchObject([{ duration_ms: 900, attributes: { [ATTR.answeredMs]: 5 } }]);
});
