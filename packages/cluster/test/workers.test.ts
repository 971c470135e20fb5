import { randomBytes } from 'node:crypto';
import { interrupted, overloaded, type Reply } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { handshakeResponder, startHandshake } from '../src/link/handshake.ts';
import { rendezvous } from '../src/workers/rendezvous.ts';
import { fakeWorker, KEY, routerTo } from './support/workers.ts';

const INTERRUPTED = { failure: { code: 'interrupted' } };
const TASK = { task: { id: 't', attempt: 1, repeatable: true } };

describe('the handshake', () => {
  const address = { id: 'one', url: 'http://one' };

  test('proves the key to both ends, and is good once', () => {
    const admit = handshakeResponder(KEY, address);
    const { authorization, accept } = startHandshake(KEY, address);
    expect(accept(admit(authorization)?.proof)).toBeDefined();
    expect(admit(authorization)).toBeUndefined();
    expect([undefined, '', `x${authorization.slice(-44)}`].filter(accept)).toEqual([]);
  });

  test('gives each connection keys that open its own frames, unchanged and in order', () => {
    const connect = () => {
      const { authorization, accept } = startHandshake(KEY, address);
      const { proof, cipher: worker } = handshakeResponder(KEY, address)(authorization)!;
      const caller = accept(proof)!;
      return { caller, worker, first: caller.seal('a secret'), second: caller.seal('more') };
    };
    const [good, other, skipped, reflected, changed] = [
      connect(),
      connect(),
      connect(),
      connect(),
      connect(),
    ];
    expect(good.first.includes('secret')).toBe(false);
    expect([good.first, good.second].map((frame) => good.worker.open(frame))).toEqual(['a secret', 'more']);
    expect(() => good.worker.open(good.second)).toThrow('authenticate');
    expect(() => other.worker.open(good.first)).toThrow('authenticate');
    expect(() => skipped.worker.open(skipped.second)).toThrow('authenticate');
    expect(() => reflected.caller.open(reflected.first)).toThrow('authenticate');
    expect(() => changed.worker.open(changed.first.fill(0, 0, 8))).toThrow('authenticate');
  });

  test.each([
    ['another key', () => startHandshake(randomBytes(32), address)],
    ['another worker', () => startHandshake(KEY, { ...address, id: 'two' })],
    ['another URL', () => startHandshake(KEY, { ...address, url: 'http://two' })],
    ['long ago', () => startHandshake(KEY, address, Date.now() - 120_000)],
  ])('refuses a credential of %s', (_name, make) => {
    expect(handshakeResponder(KEY, address)(make().authorization)).toBeUndefined();
  });
});

test('a worker that leaves moves only its own keys', () => {
  const workers = ['a', 'b', 'c'].map((id) => ({ address: { id, url: `http://${id}` } }));
  const keys = Array.from({ length: 300 }, (_, key) => String(key));
  const moved = keys.filter((key) => rendezvous(key, workers)[0] !== rendezvous(key, workers.slice(1))[0]);
  expect(moved).toEqual(keys.filter((key) => rendezvous(key, workers)[0] === workers[0]));
  expect(moved.length).toBeGreaterThan(70);
  expect(moved.length).toBeLessThan(130);
});

test.each([
  [true, [3, 2]],
  [false, [5, 0]],
])('a busy version spreads, and then comes home, if stateless is %s', async (stateless, counts) => {
  const done = Promise.withResolvers<Reply>();
  using home = await fakeWorker(() => done.promise);
  using other = await fakeWorker(() => done.promise);
  await using node = await routerTo([home, other]);
  const version = node.homedAt(home);
  const calls = Array.from({ length: 5 }, () => node.call(version, { stateless }));
  await eventually(() => expect([home.calls.length, other.calls.length]).toEqual(counts));
  done.resolve({ result: {} });
  await Promise.all(calls);
  await node.call(version, { stateless });
  expect(other.calls).toHaveLength(counts[1]!);
});

test('a stateless call passes a full worker over, and is refused when all are full', async () => {
  const full = () => Promise.reject(overloaded('Full.'));
  let isOtherFull = false;
  using home = await fakeWorker(full);
  using other = await fakeWorker(async () => (isOtherFull ? full() : { result: {} }));
  await using node = await routerTo([home, other]);
  const version = node.homedAt(home);
  expect(await node.call(version, { stateless: true })).toEqual({ result: {} });
  await expect(node.call(version)).rejects.toMatchObject({ code: 'overloaded' });
  isOtherFull = true;
  await expect(node.call(version, { stateless: true })).rejects.toMatchObject({ code: 'overloaded' });
});

test('a node with another key gets no worker', async () => {
  using worker = await fakeWorker();
  await using node = await routerTo([worker], randomBytes(32));
  await expect(node.call('v')).rejects.toMatchObject({ status: 503 });
  expect(worker.calls).toEqual([]);
});

test('workers stay in use while the registry is empty or unreadable', async () => {
  using worker = await fakeWorker();
  await using node = await routerTo([worker]);
  for (const list of [async () => [], () => Promise.reject(new Error('away'))]) {
    node.registry.list = list;
    await node.directory.refresh();
    expect(await node.call('v')).toEqual({ result: { by: worker.address.id } });
  }
});

test('of the calls for a frozen worker, only those that never left go to another', async () => {
  using frozen = await fakeWorker(() => {
    frozen.freeze();
    return new Promise(() => {});
  });
  using other = await fakeWorker();
  await using node = await routerTo([frozen, other]);
  const version = node.homedAt(frozen);
  const sent = node.call(version);
  await eventually(() => expect(frozen.calls).toHaveLength(1));
  expect(await Promise.all([sent, node.call(version)])).toMatchObject([
    INTERRUPTED,
    { result: { by: other.address.id } },
  ]);
  expect(other.calls).toHaveLength(1);
});

test('a call that crosses the news of a drain goes to another worker, but a parked one is still resumed', async () => {
  using leaving = await fakeWorker();
  using other = await fakeWorker();
  await using node = await routerTo([leaving, other]);
  const version = node.homedAt(leaving);
  await node.call(version);
  const crossing = node.call(version);
  await leaving.links.drain();
  expect(await crossing).toEqual({ result: { by: other.address.id } });
  const resume = `${leaving.address.id}/parked`;
  expect(await node.call(version, { resume })).toEqual({ result: { by: leaving.address.id } });
  await leaving.links.close();
  expect(await node.call(version, { resume })).toMatchObject(INTERRUPTED);
});

test('a repeatable task that a drain cuts short is marked as handed over', async () => {
  const reply = Promise.withResolvers<Reply>();
  using worker = await fakeWorker(() => reply.promise);
  await using node = await routerTo([worker]);
  const call = node.call('v', TASK);
  await eventually(() => expect(worker.calls).toHaveLength(1));
  void worker.links.drain();
  reply.resolve(interrupted('Shut down.'));
  expect(await call).toMatchObject({ ...INTERRUPTED, handedOver: true });
});

test("a lost link dismisses its parked tasks, and leaves direct calls for another gateway's retry", async () => {
  using worker = await fakeWorker(async ({ task }) => ({ questions: {}, parked: task ? 'task' : 'direct' }));
  await using node = await routerTo([worker]);
  await Promise.all([node.call('v'), node.call('v', TASK)]);
  await node.directory.close();
  await eventually(() => expect(worker.dismissed).toEqual(['task']));
});

test("a worker's own fault is not described to the caller", async () => {
  using worker = await fakeWorker();
  await using node = await routerTo([worker]);
  await expect(node.router.exposedServers({ projectId: 'p', files: {}, vars: {} })).rejects.toMatchObject({
    code: 'internal',
    message: expect.not.stringContaining('secret'),
  });
});
