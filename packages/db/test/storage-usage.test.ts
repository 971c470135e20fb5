import { randomBytes, randomUUID } from 'node:crypto';
import { DEFAULT_LIMITS } from '@berth/contracts';
import { foldChanges, queryOn, storageOf, TaskStore } from '@berth/db';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';

let database: TestDatabase;
beforeAll(async () => (database = await openTestDatabase()));
afterAll(() => database.close());

/** It does not compress, which is the dearest case. */
const text = (bytes: number) => randomBytes((bytes * 3) / 4).toString('base64');

test.each([
  [100, 100],
  [4, 400_000],
])(
  '%i tasks of %i bytes count as about what they take on disk, and as nothing once deleted',
  async (count, bytes) => {
    const { prisma, pool } = database;
    const owner = await seedProject(prisma);
    const signals = { bus: { publish: async () => {} }, queue: { add: async () => {} } };
    const store = new TaskStore(database, DEFAULT_LIMITS, signals, console.error);
    const counted = async () =>
      (await storageOf(queryOn(pool), [owner.tenantId], DEFAULT_LIMITS)).get(owner.tenantId)!.tasks;
    const onDisk = async () => {
      await pool.query('VACUUM FULL tasks, task_steps, task_events');
      const { rows } = await pool.query(
        `SELECT sum(pg_total_relation_size(name))::float8 AS bytes FROM unnest(ARRAY['tasks', 'task_steps', 'task_events']) name`,
      );
      return rows[0].bytes as number;
    };
    const empty = await onDisk();
    for (let made = 0; made < count; made++) {
      const { id } = await store.create({
        ...owner,
        id: randomUUID(),
        tool: 'work',
        mostAttempts: 1,
        request: {
          method: 'tools/call',
          params: { a: text(bytes) },
          caller: { id: 't', kind: 'token', name: 'ci', scopes: [] },
        },
        parent: { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) },
      });
      const task = (await store.claim(id))!;
      await store.saveStep(task, 'first', JSON.stringify(text(bytes)));
      await store.record(task, [
        { number: 1, notification: { method: 'notifications/message', params: { data: text(bytes) } } },
      ]);
      await store.finish(task, { result: { a: text(bytes) } });
      if (made === 1) await foldChanges(queryOn(pool));
    }

    const share = (await counted()) / ((await onDisk()) - empty);
    expect(share).toBeGreaterThanOrEqual(1);
    expect(share).toBeLessThan(2);
    await prisma.task.deleteMany();
    expect(await counted()).toBe(0);
  },
);
