import { METHODS, type WorkerCall } from '@berth/contracts';
import * as fc from 'fast-check';
import { laneFor, versionOfLane } from '../src/sandboxes/lanes.ts';
import type { RunnableVersion } from '../src/versions/versions.ts';

const versionWith = (state: RunnableVersion['state'], id = 'v1') =>
  ({ id, state, tenantId: 't', projectId: 'p', serverId: 's' }) as RunnableVersion;

const states = fc.constantFrom('stateless', 'shared', 'per_caller');
const calls: fc.Arbitrary<WorkerCall> = fc.record({
  projectId: fc.constant('p'),
  versionId: fc.constant('v1'),
  parent: fc.constant({ traceId: '', spanId: '' }),
  task: fc.option(fc.record({ id: fc.constant('k'), attempt: fc.constant(1), repeatable: fc.boolean() }), {
    nil: undefined,
  }),
  request: fc.record({
    method: fc.constantFrom('tools/call', METHODS.subscribe),
    params: fc.constant({}),
    caller: fc.record({
      id: fc.constantFrom('ada', 'tasks', 'a:b'),
      identity: fc.constantFrom(undefined, 'one issuer', 'another'),
      kind: fc.constantFrom('token', 'anonymous'),
      name: fc.constant(''),
      scopes: fc.constant([]),
      oneRequest: fc.boolean(),
    }),
  }),
});

const always = (predicate: (a: WorkerCall, b: WorkerCall, state: RunnableVersion['state']) => void) =>
  fc.assert(fc.property(calls, calls, states, predicate), { seed: 1, numRuns: 300 });

test('a lane names its version, so two versions never share a process', () =>
  always((call, _other, state) => {
    expect(versionOfLane(laneFor(versionWith(state, 'v2'), call))).toBe('v2');
  }));

test('every call and task of a shared server has the one stateful lane', () =>
  always((call) => {
    expect(laneFor(versionWith('shared'), call)).toMatchObject({ key: 'v1', use: 'shared', stateful: true });
  }));

test('two calls to a per_caller server share a lane only if one caller made both', () =>
  always((a, b) => {
    const keyOf = (call: WorkerCall) => laneFor(versionWith('per_caller'), call).key;
    const ownerOf = ({ request: { caller } }: WorkerCall) => caller.identity ?? caller.id;
    expect(keyOf(a) === keyOf(b)).toBe(ownerOf(a) === ownerOf(b));
  }));

test('a caller who cannot come back keeps no state, and keeps a process only for a subscription', () =>
  always((call) => {
    const { caller, method } = call.request;
    const lane = laneFor(versionWith('per_caller'), call);
    expect(lane.stateful).toBe(!caller.oneRequest);
    expect(lane.use).toBe(caller.oneRequest && method !== METHODS.subscribe ? 'once' : 'shared');
  }));

test('a stateless server keeps direct calls, repeatable tasks and other tasks apart', () =>
  always((a, b) => {
    const keyOf = (call: WorkerCall) => laneFor(versionWith('stateless'), call).key;
    expect(keyOf(a) === keyOf(b)).toBe(a.task?.repeatable === b.task?.repeatable);
  }));

test("a stateless server's task that cannot be repeated has a process to itself", () =>
  always((call) => {
    expect(laneFor(versionWith('stateless'), call).use).toBe(
      call.task?.repeatable === false ? 'exclusive' : 'shared',
    );
  }));
