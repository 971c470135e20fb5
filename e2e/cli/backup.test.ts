import { hash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readMigrations } from '@berth/db';
import { eventually } from '@berth/db/testing';
import { Endpoint } from '../support/endpoint.ts';
import { type Gate, gate } from '../support/gate.ts';
import type { Answer } from '../support/http.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { TestPlatform, type Variables } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { Terminal } from './support/terminal.ts';

const EMBEDDED = { DATABASE_URL: undefined, REDIS_URL: undefined, BERTH_MASTER_KEY: undefined };
const HAS_POSTGRES = Boolean(process.env.BERTH_TEST_DATABASE_URL);
const SECRET = 'a value that only the master key opens';
const newKey = () => randomBytes(32).toString('base64');

const SERVER = serverWith({
  secret: `return text([...process.env.KEPT!].reverse().join(''));`,
  'held @IsIdempotent()': `yield { progress: 1 }; await fetch(input.url); return text('done');`,
  charge: `yield { progress: 1 }; await fetch(input.url); return text('charged');`,
});
const STATEMENTS = [
  `CREATE TABLE authors (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text COLLATE "C" UNIQUE)`,
  `CREATE TABLE "Odd notes" (
     words tsvector GENERATED ALWAYS AS (setweight(to_tsvector('english', body), 'A')) STORED,
     id serial PRIMARY KEY, author int REFERENCES authors, body text NOT NULL DEFAULT 'empty' CHECK (body <> ''),
     tags text[], extra jsonb, raw bytea, ratio float8, at timestamptz DEFAULT now())`,
  `CREATE INDEX by_words ON "Odd notes" USING gin (words)`,
  `CREATE UNIQUE INDEX by_kind ON "Odd notes" (jsonb_extract_path_text(extra, 'kind')) WHERE author > 0`,
  `INSERT INTO authors (name) SELECT 'author ' || n FROM generate_series(1, 2500) AS n`,
  `INSERT INTO "Odd notes" (author, body, tags, extra, raw, ratio)
   VALUES (1, E'two\\nlines \\\\', '{"a,b",é😀,NULL}', '{"kind": "first"}', '\\x00ff', 0.1::float8 + 0.2::float8)`,
];

const terminal = new Terminal();
const FILE = join(terminal.cwd, 'first.backup');
const keyOf = (backup: string) => readFileSync(`${backup}.key`, 'utf8').trim();
const platforms: TestPlatform[] = [];
let source: TestPlatform;
let tenant: Tenant;
let server: Endpoint;
let outside: Gate;
let task: ExtensionTask;
let charges: ExtensionTask[];
let call: Answer;
let before: unknown;

/** All take the first one's port, so that old URLs reach whichever runs. */
async function installation(settings: Variables = {}): Promise<TestPlatform> {
  const port = platforms[0] && { BERTH_PORT: platforms[0].env.BERTH_PORT };
  platforms.push(await TestPlatform.createEmpty({ BERTH_EGRESS_ALLOW: ALLOWED, ...port, ...settings }));
  return platforms.at(-1)!;
}

function berth({ env }: TestPlatform, args: string[], settings: Variables = {}) {
  Object.assign(
    terminal.env,
    { ...env, PATH: terminal.env.PATH, BERTH_OLD_MASTER_KEYS: undefined },
    settings,
  );
  return terminal.try(...args);
}

/** Rejects if it fails or warns. */
async function quietly(platform: TestPlatform, args: string[]): Promise<void> {
  const { code, stderr } = await berth(platform, args);
  if (code !== 0 || stderr) throw new Error(`berth ${args.join(' ')} exited with ${code}: ${stderr}`);
}

const sql = (query: string) =>
  new Endpoint(`${source.url}/data/${tenant.projectId}/sql`, tenant.token).fetch('POST', { query });
async function rowsOf(query: string): Promise<unknown[]> {
  const { rows, detail } = (await (await sql(query)).json()) as any;
  if (!rows) throw new Error(detail);
  return rows;
}

const contents = async () => ({
  notes: await rowsOf('SELECT * FROM "Odd notes"'),
  authors: await rowsOf('SELECT count(*), max(id) FROM authors'),
  tables: (await tenant.api('GET', '/tables')).body.data.map((table: object) => ({ ...table, bytes: 0 })),
  audit: (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit`)).body.data,
  trace: await tenant.traceOf(call),
});

const linesOf = (file: string): any[] =>
  gunzipSync(readFileSync(file))
    .toString()
    .trim()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** A well-formed backup of these lines, with a key file if there is a key. */
function written(lines: object[], key?: string): string {
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const file = join(terminal.cwd, `${hash('sha256', text)}.backup`);
  writeFileSync(file, gzipSync(`${text}${JSON.stringify({ sha256: hash('sha256', text) })}\n`));
  if (key) writeFileSync(`${file}.key`, key);
  return file;
}

beforeAll(async () => {
  source = await (await installation(EMBEDDED)).start({ BERTH_LIMIT_TENANT_RUNNING_TASKS: '2' });
  tenant = await newTenant(source);
  outside = await gate();
  const { token } = await tenant.newToken(['mcp']);
  await tenant.api('PUT', '/secrets/KEPT', { value: SECRET }, source.adminToken);
  const { url } = (await tenant.api('POST', '/servers', { slug: 'app', files: SERVER }, source.adminToken))
    .body;
  server = new Endpoint(url, token);
  for (const statement of STATEMENTS) await rowsOf(statement);
  await tenant.api('PATCH', '/tables/authors', { preset: 'public_read' });
  call = await server.call('secret');
  task = await ExtensionTask.start(server, 'held', { url: outside.url });
  const charge = () => ExtensionTask.start(server, 'charge', { url: outside.url });
  // One runs, and the other waits behind it.
  charges = [await charge(), await charge()];
  await outside.reached(2);
  before = await contents();
  await quietly(source, ['backup', FILE]);
}, 180_000);

afterAll(async () => {
  await Promise.all(platforms.map((platform) => platform.stop('SIGKILL')));
  await Promise.all([terminal, outside].map((each) => each[Symbol.asyncDispose]()));
  for (const platform of platforms) await platform.remove();
});

// These use no PostgreSQL even where there is one, so `npm test` has run them.
(HAS_POSTGRES ? describe.skip : describe)('on the embedded database', () => {
  test('doctor finds a running installation well, and names a wrong key and a bad setting without showing them', async () => {
    const statuses = ({ findings }: any) =>
      Object.fromEntries(findings.map(({ check, status }: any) => [check, status]));
    const well = await berth(source, ['doctor', '--json']);
    expect([well.code, statuses(well.json)]).toMatchObject([
      0,
      { workerd: 'ok', database: 'ok', migrations: 'ok', 'master key': 'ok', 'public URL': 'ok' },
    ]);
    const key = newKey();
    const wrong = await berth(source, ['doctor'], { BERTH_MASTER_KEY: key });
    const bad = await berth(source, ['doctor'], { BERTH_MASTER_KEY: key.slice(3) });
    expect([wrong.code, bad.code]).toEqual([1, 1]);
    expect(wrong.stdout).toMatch(/failure +master key +.*under another master key.*\n +Use that key/);
    expect(bad.stdout).toMatch(/failure +settings +BERTH_MASTER_KEY/);
    expect(wrong.output + bad.output).not.toContain(key.slice(3));
  });

  test('the master key is in a private file beside the backup, and not in it', () => {
    expect(keyOf(FILE)).toBe(readFileSync(join(source.storage.dataDir, 'master.key'), 'utf8').trim());
    expect(statSync(`${FILE}.key`).mode & 0o777).toBe(0o600);
    expect(gunzipSync(readFileSync(FILE)).includes(keyOf(FILE))).toBe(false);
  });

  test('a backup into a folder that does not exist names the folder', async () => {
    expect((await berth(source, ['backup', 'absent/new.backup'])).stderr).toContain(
      'There is no folder absent.',
    );
  });

  test('a cut or altered file, a newer release and a wrong or missing key are refused before anything is made', async () => {
    const target = await installation(EMBEDDED);
    const { dataDir } = target.storage;
    rmSync(dataDir, { recursive: true });
    const [header] = linesOf(FILE);
    const whole = readFileSync(FILE);
    writeFileSync(join(terminal.cwd, 'cut'), whole.subarray(0, -100));
    writeFileSync(
      join(terminal.cwd, 'altered'),
      gzipSync(gunzipSync(whole).toString().replace('author 7', 'author 8')),
    );
    const newer = { ...header, migrations: [...header.migrations, { name: '29990101_later', checksum: '' }] };
    const cases: [string, string, Variables?][] = [
      ['absent', 'absent is not a file'],
      ['.', '. is not a file'],
      ['cut', 'cut short'],
      ['altered', 'damaged'],
      [written([newer]), 'lacks its migration 29990101_later'],
      [written([header]), 'does not hold its master key'],
      [written([{ ...header, release: 'other' }], newKey()), '.key holds another master key'],
      [FILE, 'another master key', { BERTH_MASTER_KEY: newKey() }],
    ];
    for (const [file, reason, settings] of cases)
      expect(await berth(target, ['restore', file], settings)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(reason),
      });
    expect(existsSync(join(dataDir, 'postgres'))).toBe(false);
  });
});

test('a backup of a running installation brings back its tokens, secrets, tables, audit, traces and tasks', async () => {
  expect(statSync(FILE).mode & 0o777).toBe(0o600);
  await source.stop('SIGKILL');
  outside.open();
  const lines = linesOf(FILE);
  const key = { BERTH_MASTER_KEY: HAS_POSTGRES ? keyOf(FILE) : undefined };
  let target = await installation(key);

  // It fails after a whole project has been committed. The next restore would refuse whatever this one left.
  const forbidden = [
    { type: 'project', id: 'a'.repeat(16) },
    { type: 'definition', sql: `CREATE TABLE t (a text DEFAULT current_setting('role'))` },
  ];
  expect((await berth(target, ['restore', written([...lines, ...forbidden], keyOf(FILE))])).stderr).toContain(
    'current_setting() is outside',
  );
  await quietly(target, ['restore', FILE]);
  expect((await berth(target, ['restore', FILE])).stderr).toContain('not empty');
  if (HAS_POSTGRES) {
    // And on from there, so that what is checked below has also been read from PostgreSQL.
    await quietly(target, ['backup', 'second.backup', '--no-key']);
    target = await installation(key);
    await quietly(target, ['restore', 'second.backup']);
  }

  await target.start();
  expect(await contents()).toEqual(before);
  expect(await server.text('secret')).toBe(SECRET.split('').toReversed().join(''));
  expect(await rowsOf(`INSERT INTO authors (name) VALUES ('new') RETURNING id`)).toEqual([{ id: 2501 }]);
  expect(await rowsOf('INSERT INTO "Odd notes" DEFAULT VALUES RETURNING id, body, words')).toEqual([
    { id: 2, body: 'empty', words: "'empti':1A" },
  ]);
  for (const [values, constraint] of [
    [`(1, 'again', '{"kind": "first"}')`, 'by_kind'],
    [`(9999, 'orphan', NULL)`, 'author_fkey'],
    [`(1, '', NULL)`, 'body_check'],
  ])
    expect(
      await (await sql(`INSERT INTO "Odd notes" (author, body, extra) VALUES ${values}`)).text(),
    ).toContain(constraint);
  // Its audit entry takes the next number of a restored sequence.
  await tenant.newToken(['mcp']);
  expect(await task.text()).toBe('done');
  for (const { id } of charges)
    expect((await tenant.api('GET', `/tasks/${id}`)).body.status).toBe('interrupted');
  await eventually(async () => expect(await berth(target, ['doctor'])).toMatchObject({ code: 0 }));
  await target.stop('SIGKILL');
}, 180_000);

test("an older release's backup, which holds its key, is loaded and then migrated", async () => {
  const [header] = linesOf(FILE);
  const [first, ...later] = await readMigrations();
  const rows = (table: string, columns: string, ...values: string[][]) => ({
    type: 'rows',
    table,
    columns: columns.split(' '),
    rows: values,
  });
  const file = written([
    {
      ...header,
      berth_backup: 1,
      keys: [keyOf(FILE)],
      migrations: [{ name: first!.name, checksum: first!.checksum }],
    },
    rows('tenants', 'id slug', ['t', 'acme']),
    rows(
      'tokens',
      'id tenant_id name hash scopes created_by',
      ['root', 't', 'a', 'a', '{}', 'operator'],
      ['child', 't', 'b', 'b', '{}', 'token:root'],
    ),
  ]);
  const target = await installation({ REDIS_URL: undefined, BERTH_MASTER_KEY: undefined });
  expect((await berth(target, ['restore', file, '--json'])).json.migrated).toEqual(
    later.map(({ name }) => name),
  );
  await berth(target, ['backup', 'migrated.backup', '--no-key']);
  expect(readFileSync(join(target.storage.dataDir, 'master.key'), 'utf8').trim()).toBe(keyOf(FILE));
  expect(existsSync(join(terminal.cwd, 'migrated.backup.key'))).toBe(false);
  const tokens = linesOf(join(terminal.cwd, 'migrated.backup')).find(({ table }) => table === 'tokens');
  expect(tokens.rows.map((row: string[]) => row[tokens.columns.indexOf('lineage')]).toSorted()).toEqual([
    '{root}',
    '{}',
  ]);
});
