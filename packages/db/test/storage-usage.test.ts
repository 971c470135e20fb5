import { randomBytes, randomUUID } from 'node:crypto';
import { DEFAULT_LIMITS } from '@berth/contracts';
import { foldChanges, queryOn, storageOf, TaskStore } from '@berth/db';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';

const onPostgres = process.env.BERTH_TEST_DATABASE_URL ? describe : describe.skip;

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

onPostgres('while a project is being deleted', () => {
  test.each([
    ['COMMIT', []],
    ['ROLLBACK', [{ traces: 700 }]],
  ])('folding passes over it, and is right after a %s', async (end, totals) => {
    const { prisma, pool } = database;
    const [leaving, staying] = [await seedProject(prisma), await seedProject(prisma)];
    const fold = async () => (await foldChanges(queryOn(pool))).map(({ tenantId }) => tenantId);
    await fold();
    for (const { projectId } of [leaving, staying])
      await pool.query('INSERT INTO storage_changes (project_id, traces) VALUES ($1, 700)', [projectId]);
    const deletion = await pool.connect();
    await deletion.query('BEGIN');
    await deletion.query('DELETE FROM projects WHERE id = $1', [leaving.projectId]);

    const folded = await fold();
    await deletion.query(end);
    deletion.release();

    expect(folded).toEqual([staying.tenantId]);
    await fold();
    const saved = 'SELECT traces::int FROM storage_totals WHERE project_id = $1';
    expect((await pool.query(saved, [leaving.projectId])).rows).toEqual(totals);
    expect((await pool.query('SELECT FROM storage_changes')).rowCount).toBe(0);
  });
});
