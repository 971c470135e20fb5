import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import pg from 'pg';
import { restartablePostgres, type Service } from '../services/servers.ts';
import { selfSigned } from '../support/certificate.ts';
import { at, TestCluster } from '../support/cluster.ts';
import { connectedTenant, userIn } from '../support/connected.ts';
import { textOf } from '../support/endpoint.ts';
import { sql } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { withScripts } from '../support/scripts.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

/** Past the silence after which a worker counts as dead, and past any fixed number of tries. */
const OUTAGE_MS = Number(process.env.E2E_OUTAGE_MS ?? 20_000);
/** It rewords the error, so only the worker can know that the database was at fault. */
const ADD = `await ctx.sql('INSERT INTO rows VALUES (1)').catch(() => { throw new Error('Not added'); }); return text('added');`;
const SERVER = serverWith({
  'stepping @LongRunning() @IsIdempotent()': `await fetch(input.url); return text(await ctx.step('save', () => 'stepped'));`,
  once: `await fetch(input.url); yield { progress: 7 }; return text('done once');`,
  'reading @LongRunning() @IsIdempotent()': `await fetch(input.url); await ctx.sql('SELECT 1'); return text('read');`,
  'writing @LongRunning()': `await ctx.sql('CREATE TABLE rows (n int)'); await fetch(input.url);
    await ctx.sql('INSERT INTO rows VALUES (1)');
    return text((await ctx.sql('SELECT n FROM rows')).row_count + ' written');`,
  'adding @LongRunning()': ADD,
  'adding_again @LongRunning() @IsIdempotent()': ADD,
  charge: `await fetch(input.url); return text(crypto.randomUUID());`,
});
const KEYED = { headers: { 'idempotency-key': 'order-1' } };

const running = new AsyncDisposableStack();
const cluster = new TestCluster();
let postgres: Service;

beforeAll(async () => {
  const { cert, key } = await selfSigned('localhost');
  postgres = await restartablePostgres(running, { 'cert.pem': cert, 'key.pem': key });
  running.defer(() => cluster.remove());
  await cluster.start(['gateway', 'gateway', 'worker', 'worker'], {
    DATABASE_URL: postgres.url,
    BERTH_MASTER_KEY: randomBytes(32).toString('base64'),
  });
});
afterAll(() => running.disposeAsync());

test(
  'an outage fails no task, uses up no attempt and loses no result or refreshed token',
  async () => {
    await using held = await gate();
    await using connected = await connectedTenant('plain', cluster);
    const { service, ada } = connected;
    const tenant = await newTenant(cluster);
    const server = await tenant.deploy(SERVER);
    const input = { url: held.url };
    const tasks = await Promise.all(
      ['stepping', 'once', 'reading', 'writing'].map((tool) => ExtensionTask.start(server, tool, input)),
    );
    const charging = at(cluster.gateways[0], server).call('charge', input, KEYED);
    await held.reached(5);
    const refresh = Promise.withResolvers<void>();
    service.state.refreshGate = refresh.promise;
    service.revokeAccess();
    const refreshing = ada.at.call('whoami');
    await eventually(() => expect(service.state.refreshes).toBe(1));

    await postgres.restart(async () => {
      refresh.resolve();
      held.open();
      await charging;
      await sleep(OUTAGE_MS);
    });
    await eventually(async () => expect((await tenant.api('GET', '/tasks')).status).toBe(200));

    expect(await Promise.all(tasks.map((task) => task.text()))).toEqual([
      'stepped',
      'done once',
      'read',
      '1 written',
    ]);
    await refreshing;
    expect(userIn(await ada.at.text('whoami'))).toBe('ada');
    expect(service.state.refreshes).toBe(1);
    const stored = async (place: number) => (await tenant.api('GET', `/tasks/${tasks[place]!.id}`)).body;
    expect(await stored(0)).toMatchObject({ attempt: 1, steps: ['save'] });
    expect(await stored(1)).toMatchObject({ attempt: 1, progress: { progress: 7 } });
    expect(textOf(await at(cluster.gateways[1], server).call('charge', input, KEYED))).toBe(
      textOf(await charging),
    );
    await eventually(async () =>
      expect((await tenant.api('GET', '/charts?tool=stepping')).body.total).toMatchObject({
        calls: 1,
        errors: 0,
      }),
    );
  },
  OUTAGE_MS + 90_000,
);

test.each([
  { tool: 'adding', cuts: 1, status: 'completed', attempt: 1, rows: 1 },
  { tool: 'adding', cuts: 2, status: 'interrupted', attempt: 1, rows: 0 },
  { tool: 'adding_again', cuts: 2, status: 'completed', attempt: 2, rows: 1 },
])(
  '$tool is $status when its statement is cut off $cuts times',
  async ({ tool, cuts, status, attempt, rows }) => {
    const tenant = await newTenant(cluster);
    const server = await tenant.deploy(SERVER);
    await sql(tenant, 'CREATE TABLE rows (n int)');
    const url = new URL(postgres.url);
    url.pathname += '_data';
    const admin = new pg.Client(url.href);
    await admin.connect();
    await using cleanup = new AsyncDisposableStack();
    cleanup.defer(() => admin.end());
    const newest = await admin.query(
      `SELECT oid::regclass AS name FROM pg_class WHERE relname = 'rows' ORDER BY oid DESC`,
    );
    await admin.query(`BEGIN; LOCK ${newest.rows[0].name} IN SHARE MODE`);
    await ExtensionTask.start(server, tool);
    const cutOff = () =>
      admin.query(
        'SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE NOT granted AND database IS NOT NULL',
      );
    for (let count = 0; count < cuts; count++)
      await eventually(async () => expect((await cutOff()).rowCount).toBe(1));
    await admin.query('COMMIT');

    expect((await newestTask(tenant, status)).attempt).toBe(attempt);
    expect((await sql(tenant, 'SELECT n FROM rows')).body.row_count).toBe(rows);
  },
  60_000,
);

test("a script's call that finds the database away is made when it is back", async () => {
  await using sent = await mockServer();
  const server = await withScripts(await newTenant(cluster));
  await using cleanup = new AsyncDisposableStack();
  const database = cleanup.adopt(new pg.Client(postgres.url), (each) => each.end());
  await database.connect();
  // Only the first try is cut off, since a sequence is not rolled back.
  await database.query(`CREATE SEQUENCE tries;
    CREATE FUNCTION cut_off() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('tries') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF; RETURN NEW; END $$;
    CREATE TRIGGER cut_off BEFORE INSERT ON tasks FOR EACH ROW WHEN (NEW.tool = 'long') EXECUTE FUNCTION cut_off()`);

  const code = `return await tools.app_long({ url: '${sent.url}' });`;
  expect(await server.text('run_code', { code })).toBe('long');
  expect((await database.query('SELECT last_value FROM tries')).rows).toEqual([{ last_value: '2' }]);
  expect(sent.requests).toHaveLength(1);
});

test('a keyed call runs once across gateways and their deaths', async () => {
  await using bank = await mockServer();
  await using slowBank = await gate();
  const server = await (await newTenant(cluster)).deploy(SERVER);
  const [first, second] = cluster.gateways;
  const charge = (gateway: typeof first, { url }: { url: string }) =>
    at(gateway, server).call('charge', { url }, { headers: { 'idempotency-key': url } });
  const answers = await Promise.all([first, second, first, second].map((gateway) => charge(gateway, bank)));
  const cutShort = charge(first, slowBank).catch(() => {});
  await slowBank.reached();
  await first.stop('SIGKILL');
  await cutShort;
  await cluster.mend();
  answers.push(await charge(first, bank));

  expect(new Set(answers.map(textOf)).size).toBe(1);
  expect(bank.requests).toHaveLength(1);
  expect(textOf(await charge(second, slowBank))).toContain('was not run again');
  expect(slowBank.requests).toHaveLength(1);
}, 90_000);
