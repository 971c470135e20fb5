/* oxlint-disable jest/no-standalone-expect -- it does not know that `onRedis` is `test` */
import { eventually, openTestDatabase, type TestDatabase } from '@berth/db/testing';
import { z } from 'zod';
import type { Bus } from '../src/bus.ts';
import { CoherentCache } from '../src/coherent-cache.ts';
import { Nodes, REDIS_URL } from './support/nodes.ts';

const jobs = (...ids: string[]) => ids.map((id) => ({ id, attempt: 0, rank: 0 }));

const onRedis = REDIS_URL ? test : test.skip;
const NEWS = { name: 'news', schema: z.unknown() };
const HOUR = 3_600_000;

let database: TestDatabase;
let nodes: Nodes;
beforeAll(async () => (database = await openTestDatabase()));
beforeEach(() => void (nodes = new Nodes(database.connection)));
afterEach(() => nodes.close());
afterAll(() => database.close());

const range = (length: number) => Array.from({ length }, (_, index) => index);
const untilCurrent = (bus: Bus, current = true) => eventually(() => expect(bus.current).toBe(current));

async function listen(bus: Bus, channel = NEWS) {
  const heard: unknown[] = [];
  return { heard, stop: await bus.subscribe(channel, (message) => heard.push(message)) };
}

describe('the bus', () => {
  test("a channel's messages arrive in order, and no other channel's", async () => {
    const [a, b] = await nodes.pair();
    const { heard } = await listen(b.bus);
    const messages = [null, 'a\0b', ...range(50)];
    await a.bus.publish({ ...NEWS, name: 'other' }, 'elsewhere');
    await Promise.all(messages.map((message) => a.bus.publish(NEWS, message)));
    await eventually(() => expect(heard).toEqual(messages));
  });

  test('a listener that leaves takes no other with it, even if it leaves twice', async () => {
    const [a, b] = await nodes.pair();
    const first = await listen(b.bus);
    first.stop();
    const [second, third] = [await listen(b.bus), await listen(b.bus)];
    first.stop();
    second.stop();
    await a.bus.publish(NEWS, 1);
    await eventually(() => expect([first.heard, second.heard, third.heard]).toEqual([[], [], [1]]));
  });

  test('a listener that throws is reported, and harms neither the sender nor other listeners', async () => {
    const [a, b] = await nodes.pair();
    const fault = new Error('A bug in a listener.');
    await b.bus.subscribe(NEWS, () => {
      throw fault;
    });
    const { heard } = await listen(b.bus);
    await a.bus.publish(NEWS, 1);
    await eventually(() => expect([heard, nodes.errors]).toEqual([[1], [fault]]));
  });

  onRedis('clusters with different prefixes share neither messages nor counts', async () => {
    const others = new Nodes(database.connection);
    const [ours, theirs] = [await nodes.open(), await others.open()];
    const { heard } = await listen(ours.bus);
    await theirs.bus.publish(NEWS, 'theirs');
    await theirs.counters.hit('key', HOUR);
    await others.close();
    await ours.bus.publish(NEWS, 'ours');
    await eventually(() => expect(heard).toEqual(['ours']));
    expect(await ours.counters.hit('key', HOUR)).toMatchObject({ count: 1 });
  });

  onRedis('subscriptions made before and during an outage work after it', async () => {
    const [a, b] = [await nodes.open(), await nodes.behindRelay()];
    const later = { ...NEWS, name: 'later' };
    const before = await listen(b.bus);
    await untilCurrent(b.bus);
    b.network.cut();
    await untilCurrent(b.bus, false);
    const during = await listen(b.bus, later);
    b.network.mend();
    await untilCurrent(b.bus);
    await a.bus.publish(NEWS, 1);
    await a.bus.publish(later, 2);
    await eventually(() => expect([before.heard, during.heard]).toEqual([[1], [2]]));
  });

  onRedis('a Redis that cannot be reached at start-up is a mistake in REDIS_URL', async () => {
    const { network } = await nodes.behindRelay();
    network.cut();
    await expect(nodes.open(network.url)).rejects.toThrow('Check REDIS_URL');
  });
});

describe('counters', () => {
  test('hits at the same time, on any node, each get a count of their own', async () => {
    const pair = await nodes.pair();
    const hits = await Promise.all(range(100).map((index) => pair[index % 2]!.counters.hit('key', HOUR)));
    expect(hits.map(({ count }) => count - 1).sort((a, b) => a - b)).toEqual(range(100));
    expect(await pair[0].counters.hit('another', HOUR)).toMatchObject({ count: 1 });
  });

  test('a high limit lets exactly so many through, and other nodes learn of every hit', async () => {
    const [a, b] = await nodes.pair();
    const limit = 2100;
    const hit = () => a.counters.hit('key', HOUR, limit).then(({ count }) => count);
    const counts = [await hit(), ...(await Promise.all(range(50).map(hit)))];
    await eventually(async () => {
      const { count } = await b.counters.hit('key', HOUR);
      await b.counters.giveBack('key');
      expect(count).toBe(counts.length + 1);
    });
    counts.push(...(await Promise.all(range(limit).map(hit))));
    expect(counts.filter((count) => count <= limit)).toHaveLength(limit);
  });

  test('a window ends even though hits keep coming', async () => {
    const { counters } = await nodes.open();
    await eventually(async () => expect((await counters.hit('key', 300)).count).toBeGreaterThan(1));
    await eventually(async () => expect((await counters.hit('key', 300)).count).toBe(1));
  });

  test("a later hit does not move a window's end", async () => {
    const { counters } = await nodes.open();
    await counters.hit('key', HOUR);
    expect((await counters.hit('key', 2 * HOUR)).resetsInMs).toBeLessThanOrEqual(HOUR);
  });

  test('a hit can be given back, and a count raised but not lowered', async () => {
    const { counters } = await nodes.open();
    await counters.raise('key', HOUR, 5);
    await counters.raise('key', HOUR, 3);
    await counters.giveBack('key');
    await counters.giveBack('unused');
    expect(await counters.hit('key', HOUR)).toMatchObject({ count: 5 });
    expect(await counters.hit('unused', HOUR)).toMatchObject({ count: 1 });
  });

  onRedis('a node that has lost Redis goes on counting by itself', async () => {
    const { counters, network } = await nodes.behindRelay();
    network.cut();
    await counters.hit('key', HOUR);
    expect(await counters.hit('key', HOUR)).toMatchObject({ count: 2 });
  });
});

describe('a coherent cache', () => {
  /** Caches whatever `read` gave when it was asked. */
  async function cacheOf<V>(bus: Bus, read: () => V | Promise<V>) {
    const cache = await CoherentCache.open(bus, { name: 'values', max: 10 }, async () => read());
    await untilCurrent(bus);
    return cache;
  }

  test('callers share one load, and its value is kept until any node invalidates it', async () => {
    const [a, b] = await nodes.pair();
    let loads = 0;
    const [writer, reader] = [await cacheOf(a.bus, () => 0), await cacheOf(b.bus, () => ++loads)];
    expect(await Promise.all([reader.get('key'), reader.get('key')])).toEqual([1, 1]);
    expect(await reader.get('key')).toBe(1);
    await writer.invalidate('key');
    await eventually(async () => expect(await reader.get('key')).toBe(2));
  });

  test('a change drops the values that depend on it, and no others', async () => {
    const { bus } = await nodes.open();
    let loads = 0;
    const options = { name: 'values', max: 10, dependsOn: ({ key }: { key: string }) => [`owner:${key[0]}`] };
    const cache = await CoherentCache.open(bus, options, async (key) => ({ key, load: ++loads }));
    await untilCurrent(bus);
    const read = () => Promise.all(['a1', 'a2', 'b1'].map((key) => cache.get(key)));
    await read();
    await cache.invalidate('owner:a');
    expect((await read()).map((value) => value!.load > 3)).toEqual([true, true, false]);
  });

  test('a load that an invalidation overtakes is not kept', async () => {
    const [a, b] = await nodes.pair();
    const slow = Promise.withResolvers<string>();
    const answers = [slow.promise, 'new'];
    const [writer, reader] = [await cacheOf(a.bus, () => ''), await cacheOf(b.bus, () => answers.shift())];
    const { heard } = await listen(b.bus);
    const overtaken = reader.get('key');
    await writer.invalidate('key');
    await a.bus.publish(NEWS, 'the invalidation came before this');
    await eventually(() => expect(heard).toHaveLength(1));
    slow.resolve('old');
    expect([await overtaken, await reader.get('key')]).toEqual(['old', 'new']);
  });

  test('neither an absence nor a failure is kept', async () => {
    const answers = [() => undefined, () => Promise.reject(new Error('Away.')), () => 'found'];
    const cache = await cacheOf((await nodes.open()).bus, async () => answers.shift()!());
    expect(await cache.get('key')).toBeUndefined();
    await expect(cache.get('key')).rejects.toThrow('Away.');
    expect(await cache.get('key')).toBe('found');
  });

  onRedis.each(['stall', 'cut'] as const)('it serves nothing stale during or after a %s', async (fault) => {
    const [a, b] = [await nodes.open(), await nodes.behindRelay()];
    let value = 'old';
    const [writer, reader] = [await cacheOf(a.bus, () => value), await cacheOf(b.bus, () => value)];
    await reader.get('key');
    b.network[fault]();
    value = 'new';
    await writer.invalidate('key');
    await untilCurrent(b.bus, false);
    expect(await reader.get('key')).toBe('new');
    b.network.mend();
    await untilCurrent(b.bus);
    expect(await reader.get('key')).toBe('new');
  });

  onRedis('an invalidation made while only its sender was cut off arrives afterwards', async () => {
    const [a, b] = [await nodes.behindRelay(), await nodes.open()];
    let value = 'old';
    const [writer, reader] = [await cacheOf(a.bus, () => value), await cacheOf(b.bus, () => value)];
    await reader.get('key');
    a.network.cut();
    await untilCurrent(a.bus, false);
    value = 'new';
    await writer.invalidate('key');
    a.network.mend();
    await eventually(async () => expect(await reader.get('key')).toBe('new'));
  });
});

describe('the task queue', () => {
  test('a task that is queued twice runs once, and can be queued again after that', async () => {
    const [a, b] = await nodes.pair();
    const ran: string[] = [];
    await a.queue.add(jobs());
    await a.queue.add(jobs('one', 'two'));
    await a.queue.add(jobs('one', 'three'));
    const consumer = b.queue.consume(1, async (id) => void ran.push(id));
    await eventually(() => expect(ran).toEqual(['one', 'two', 'three']));
    await a.queue.add(jobs('one'));
    await eventually(() => expect(ran).toEqual(['one', 'two', 'three', 'one']));
    await consumer.close();
    expect(nodes.errors).toEqual([]);
  });

  test('a job that throws is reported and not tried again unless it is queued again', async () => {
    const { queue } = await nodes.open();
    const ran: string[] = [];
    const consumer = queue.consume(1, async (id) => {
      if (ran.push(id) === 1) throw new Error('The database is away.');
    });
    await queue.add(jobs('fails', 'next'));
    await eventually(() => expect(ran).toEqual(['fails', 'next']));
    await queue.add(jobs('fails'));
    await eventually(() => expect(ran).toEqual(['fails', 'next', 'fails']));
    await consumer.close();
    expect(nodes.errors).toMatchObject([{ message: 'The database is away.' }]);
  });

  test('a closing consumer finishes the jobs that it took, and leaves the rest to another', async () => {
    const [a, b] = await nodes.pair();
    const gate = Promise.withResolvers<void>();
    const events: string[] = [];
    await a.queue.add(jobs('a', 'b', 'c'));
    const first = a.queue.consume(2, async (id) => {
      events.push(`start ${id}`);
      await gate.promise;
      events.push(`end ${id}`);
    });
    await eventually(() => expect(events).toHaveLength(2));
    const closed = first.close().then(() => events.push('closed'));
    const second = b.queue.consume(1, async (id) => void events.push(`other ${id}`));
    await eventually(() => expect(events).toHaveLength(3));
    gate.resolve();
    await closed;
    await second.close();
    expect(events).toEqual(['start a', 'start b', 'other c', 'end a', 'end b', 'closed']);
  });

  onRedis('adding fails at once while Redis is away, and jobs run again when it is back', async () => {
    const { queue, bus, network } = await nodes.behindRelay();
    const ran: string[] = [];
    const consumer = queue.consume(1, async (id) => void ran.push(id));
    await untilCurrent(bus);
    network.cut();
    await untilCurrent(bus, false);
    await expect(queue.add(jobs('refused'))).rejects.toThrow("isn't writeable");
    network.mend();
    await eventually(() => queue.add(jobs('accepted')));
    await eventually(() => expect(ran).toEqual(['accepted']));
    await consumer.close();
  });

  onRedis('a consumer can close while Redis is away, once its jobs have ended', async () => {
    const { queue, bus, network } = await nodes.behindRelay();
    const gate = Promise.withResolvers<void>();
    const events: string[] = [];
    const consumer = queue.consume(2, async () => {
      events.push('start');
      await gate.promise;
      events.push('end');
    });
    await queue.add(jobs('task'));
    await eventually(() => expect([events, bus.current]).toEqual([['start'], true]));
    network.cut();
    await untilCurrent(bus, false);
    const closed = consumer.close();
    setImmediate(gate.resolve);
    await closed;
    expect(events).toEqual(['start', 'end']);
  });
});
