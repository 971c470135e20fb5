import { randomBytes } from 'node:crypto';
import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startEmbeddedDatabase } from '@berth/db';
import { eventually } from '@berth/db/testing';
import pg from 'pg';
import { mayMount, mountSmallDisk, type SmallDisk } from '../support/small-disk.ts';
import { type Endpoint, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { HELLO, sql } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { TestPlatform } from '../support/platform.ts';
import { descendantsOf, survivorsOf } from '../support/processes.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const EMBEDDED = { DATABASE_URL: undefined, REDIS_URL: undefined };
const SERVER = serverWith({
  direct: `return text('direct');`,
  large: `await fetch(input.url); return text(input.text);`,
  task: `yield { progress: 1 }; return text(input.text.length);`,
});

let disk: SmallDisk;
let platform: TestPlatform;
let tenant: Tenant;
let server: Endpoint;

const megabyte = () => ({ text: randomBytes(750_000).toString('base64') });
const health = async () => (await request('GET', `${platform.url}/healthz`)).body.status;
const becomes = (status: string) => eventually(async () => expect(await health()).toBe(status));
const isHeldBack = (file: string) =>
  eventually(() => expect(statSync(join(disk.path, file)).size).toBe(32 * 1024 * 1024));

// Only root may mount a file system. `e2e/platform/disk-reserve.test.ts` covers the refusals for everyone.
const whereMountable = mayMount() ? describe : describe.skip;

whereMountable('on a small disk', () => {
  beforeAll(async () => {
    disk = mountSmallDisk(800)!;
    platform = await TestPlatform.create({
      ...EMBEDDED,
      BERTH_DATA_DIR: disk.path,
      BERTH_EGRESS_ALLOW: '127.0.0.2',
      BERTH_LIMIT_DISK_RESERVE_MB: '128',
      BERTH_LIMIT_DATA_BYTES: String(10 ** 10),
      BERTH_LIMIT_SQL_MS: '60000',
    });
    tenant = await newTenant(await platform.start());
    server = await tenant.deploy(SERVER);
    await sql(tenant, 'CREATE TABLE notes (body text)');
    await sql(tenant, `INSERT INTO notes VALUES ('kept'), ('deleted')`);
  });
  afterEach(async () => {
    disk.empty();
    await becomes('ok');
    await Promise.all(['spare-room', 'tables/spare-room'].map(isHeldBack));
  });
  afterAll(async () => {
    await platform.remove();
    disk[Symbol.dispose]();
  });

  test('with 15 MB free, tasks, deploys and new rows are refused, health says so, and all resumes unaided', async () => {
    disk.fillUntil(15);
    for (let count = 0; count < 4; count++)
      expect(JSON.stringify((await server.call('task', megabyte())).body)).toContain('disk is nearly full');
    const writes = () => [
      tenant.tryDeploy(ECHO, { slug: 'echo' }),
      tenant.api('POST', '/functions', { slug: 'fn', code: HELLO }),
      sql(tenant, `INSERT INTO notes VALUES ('new')`),
    ];
    for (const answer of await Promise.all(writes()))
      expect(answer).toMatchObject({ status: 507, body: { code: 'storage_full' } });
    await becomes('storage_full');
    expect(await request('GET', `${platform.url}/readyz`)).toMatchObject({
      status: 503,
      body: { code: 'storage_full' },
    });
    const traced = await server.call('direct');

    disk.empty();
    expect(await server.text('task', megabyte())).toBe('1000000');
    expect((await Promise.all(writes())).map(({ status }) => status)).toEqual([201, 201, 200]);
    expect((await tenant.traceOf(traced)).status).toBe('ok');
  });

  test('with nothing free, calls, reads and deletes go on, also after SIGTERM and after kill -9', async () => {
    await tenant.deploy(ECHO, { slug: 'unwanted' });
    disk.fillUntil(0);
    expect(await platform.stop()).toBe(0);
    await platform.start();
    const children = descendantsOf(platform.pid);
    await platform.stop('SIGKILL');
    await platform.start();
    expect(survivorsOf(children)).toEqual([]);
    expect(await health()).toBe('storage_full');
    expect(await server.text('direct')).toBe('direct');
    expect((await tenant.api('DELETE', '/servers/unwanted')).status).toBe(204);
    expect((await sql(tenant, `DELETE FROM notes WHERE body = 'deleted'`)).body.row_count).toBe(1);
    expect((await sql(tenant, 'SELECT body FROM notes')).body.rows).toContainEqual({ body: 'kept' });
  });

  test('keyed calls that are under way when it fills get their results, store none, and do not run again', async () => {
    await using outside = await gate();
    const input = { ...megabyte(), url: outside.url };
    const callAll = () =>
      Promise.all(
        Array.from({ length: 40 }, (_, key) =>
          server.call('large', input, { headers: { 'idempotency-key': String(key) } }),
        ),
      );
    const first = callAll();
    await eventually(() => expect(outside.requests).toHaveLength(40));
    disk.fillUntil(100);
    outside.open();
    expect((await first).map(textOf)).toEqual(Array(40).fill(input.text));
    expect((await callAll()).map(textOf)).toEqual(Array(40).fill(expect.stringContaining('was not kept')));
    expect(outside.requests).toHaveLength(40);
  });

  test('one huge statement is stopped before it fills the disk', async () => {
    await sql(tenant, 'CREATE TABLE huge (body text)');
    disk.fillUntil(160);
    const answer = await sql(
      tenant,
      `INSERT INTO huge SELECT repeat(md5(n::text), 50) FROM generate_series(1, 400000) n`,
    );
    expect(answer.body.code).toBe('storage_full');
    await becomes('ok');
    await eventually(async () =>
      expect((await sql(tenant, `INSERT INTO huge VALUES ('small')`)).status).toBe(200),
    );
  });

  test('a disk that tasks have filled takes tasks again once their server is deleted', async () => {
    const filler = await tenant.deploy(SERVER, { slug: 'filler' });
    await server.call('task', megabyte());
    disk.fillUntil(170);
    let refusal: unknown;
    while (!refusal) refusal = (await filler.call('task', megabyte())).body.error;
    expect(JSON.stringify(refusal)).toContain('disk is nearly full');
    await tenant.api('DELETE', '/servers/filler');
    await eventually(async () => expect(await server.text('task', megabyte())).toBe('1000000'));
  });
});

whereMountable('with 1 MB free', () => {
  let node: TestPlatform;
  let owner: Tenant;
  const asOperator = (method: string, path: string, body?: object) =>
    request(method, `${node.url}/v1${path}`, node.adminToken, body);

  // Each test starts on a copy of this data.
  beforeAll(async () => {
    node = await TestPlatform.create(EMBEDDED);
    owner = await newTenant(await node.start());
    const large = await owner.deploy(SERVER);
    await asOperator('POST', `/tenants/${owner.id}/projects`, { slug: 'other' });
    for (let count = 0; count < 34; count++) await large.text('task', { text: megabyte().text.repeat(3) });
    await node.stop();
  }, 180_000);
  afterAll(() => node.remove());

  test.each(['server', 'project', 'tenant'])('a %s with 100 MB of tasks can be deleted', async (what) => {
    using own = mountSmallDisk(700)!;
    await using cleanup = new AsyncDisposableStack();
    cpSync(node.storage.dataDir, own.path, { recursive: true });
    await node.start({ BERTH_DATA_DIR: own.path });
    cleanup.defer(async () => {
      await node.stop();
    });
    // In two steps, so that the database has given back its spare log before the rest is taken.
    own.fillUntil(150);
    await eventually(() => expect(readdirSync(join(own.path, 'postgres/pg_wal')).length).toBeLessThan(6));
    own.fillUntil(1);
    const project = `/projects/${owner.projectId}`;
    const path = { server: `${project}/servers/app`, project, tenant: `/tenants/${owner.id}` }[what]!;

    expect((await asOperator('DELETE', path)).status).toBe(204);
    own.empty();
    await eventually(async () => expect((await asOperator('GET', path)).status).toBe(404));
  });
});

whereMountable('on a disk that is smaller than the reserve', () => {
  test('Berth takes tasks until most of it is used', async () => {
    using tiny = mountSmallDisk(160)!;
    await using cleanup = new AsyncDisposableStack();
    const node = cleanup.adopt(
      await TestPlatform.create({ ...EMBEDDED, BERTH_DATA_DIR: tiny.path }),
      (each) => each.remove(),
    );
    const own = await (await newTenant(await node.start())).deploy(SERVER);
    let taken = 0;
    let refusal: unknown;
    for (; !refusal; taken++) refusal = (await own.call('task', megabyte())).body.error;
    expect(taken).toBeGreaterThan(10);
    expect(JSON.stringify(refusal)).toContain('disk is nearly full');
    expect(await own.text('direct')).toBe('direct');
  });

  test('a database that cannot write its log ends instead of spinning, and comes back with its rows', async () => {
    using tiny = mountSmallDisk(90)!;
    await using cleanup = new AsyncDisposableStack();
    const errors: string[] = [];
    const onError = ({ message }: Error) => errors.push(message);
    const database = await startEmbeddedDatabase({
      dataDir: tiny.path,
      runtimeDir: tiny.path,
      reserveMb: 25,
      onError,
    });
    cleanup.defer(database.stop);
    const pool = cleanup.adopt(new pg.Pool(database.connection), (each) => each.end());
    await pool.query('CREATE TABLE kept AS SELECT 1 AS id');
    tiny.fillUntil(1);
    await expect(
      pool.query(`SELECT pg_logical_emit_message(true, '', repeat('x', 20000000))`),
    ).rejects.toThrow('Connection terminated');
    await eventually(async () => expect((await pool.query('SELECT id FROM kept')).rows).toEqual([{ id: 1 }]));
    expect(errors).toContain('The embedded database ended (1); starting it again.');
    expect(errors.join()).not.toContain('no progress');
  });
});
