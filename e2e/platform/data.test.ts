import { readFileSync } from 'node:fs';
import { eventually } from '@berth/db/testing';
import { deployFunction, handler, sql, UNLIMITED } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { newMember } from '../support/people.ts';
import { ROOT } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const NOTES = 'CREATE TABLE notes (id serial PRIMARY KEY, body text UNIQUE)';
const POST_SQL = `fetch(env.BERTH_URL + '/sql', { method: 'POST', headers: { authorization: 'Bearer ' + env.BERTH_SECRET_KEY }, body: JSON.stringify({ query: 'SELECT 1 AS one' }) })`;
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

async function withNotes(): Promise<Tenant> {
  const tenant = await newTenant();
  expect((await sql(tenant, NOTES)).body).toEqual({ rows: [], row_count: 0 });
  return tenant;
}

test("a project's servers and functions share its tables, and no other project sees them", async () => {
  const { tenant, server } = await deployed(
    serverWith({
      add: 'return text((await ctx.sql`INSERT INTO notes (body) VALUES (${input.body})`).row_count);',
    }),
  );
  await sql(tenant, NOTES);
  expect(await server.text('add', { body: `'); DROP TABLE notes; --` })).toBe('1');
  const fn = await deployFunction(
    tenant,
    handler(`return Response.json(await ctx.sql('SELECT * FROM notes WHERE id = $1', [1]));`),
  );
  const answer = await fn.call();
  expect(answer.body).toEqual({ rows: [{ id: 1, body: `'); DROP TABLE notes; --` }], row_count: 1 });
  await eventually(async () =>
    expect((await tenant.traceOf(answer)).spans.map(({ name }) => name)).toContain('SQL SELECT'),
  );

  const other = await newTenant();
  expect((await sql(other, 'SELECT * FROM notes')).body.detail).toContain('"notes" does not exist');
  expect((await sql(other, `SELECT * FROM berth_${tenant.projectId}.notes`)).body.code).toBe('sql_refused');
  expect((await sql(tenant, 'SELECT 1', [], bearer(other.token))).status).toBe(401);
  expect((await sql(tenant, 'SELECT * FROM tokens')).body.detail).toContain('does not exist');
});

test('values come back as JSON, and no digit is lost', async () => {
  const { body } = await sql(
    await newTenant(),
    `SELECT count(*) AS small, 9007199254740993 AS large, 1.50 AS price, 0.12345678901234567890 AS long, $1::jsonb AS json,
       $2::jsonb AS list, $3::int8[] AS ids, timestamptz '2030-01-02 03:04:05.123456+01' AS at, date '2030-01-02' AS day, NULL AS none`,
    [{ a: [1] }, [{ b: 2 }], [1, null]],
  );
  expect(body.rows).toEqual([
    {
      small: 1,
      large: '9007199254740993',
      price: 1.5,
      long: '0.12345678901234567890',
      json: { a: [1] },
      list: [{ b: 2 }],
      ids: [1, null],
      at: '2030-01-02T02:04:05.123456Z',
      day: '2030-01-02',
      none: null,
    },
  ]);
});

test('a refusal names its cause, and changes nothing', async () => {
  const tenant = await withNotes();
  const said = async (query: string) => {
    const { status, body } = await sql(tenant, query);
    return `${status} ${body.detail}`;
  };
  expect(await said(`INSERT INTO notes (body) VALUES ('a'), ('a')`)).toMatch(
    /^409 duplicate key.*\(body\)=\(a\)/,
  );
  await sql(tenant, 'INSERT INTO notes (body) VALUES ($1), ($1)', ['a private value']);
  expect((await tenant.api('GET', '/logs?limit=1')).body.data[0].error).toContain('(body)=([redacted])');
  expect(await said('SELEC 1')).toMatch(/^400 syntax error at or near "SELEC"/);
  expect(
    await said(`INSERT INTO notes (body) SELECT n FROM generate_series(1, 10001) n RETURNING id`),
  ).toMatch(/^413.*sql_rows/);
  expect(await said(`INSERT INTO notes (body) VALUES ('b') RETURNING repeat('x', 9000000)`)).toMatch(
    /^413.*result_bytes/,
  );
  expect(await said(`INSERT INTO notes (body) VALUES (repeat('[', 200000)::jsonb)`)).toMatch(
    /nest too deeply|stack depth/,
  );
  expect((await sql(tenant, 'SELECT * FROM notes')).body.row_count).toBe(0);
});

test('a statement that never ends is stopped, and what was stored stays', async () => {
  const [tenant, neighbour] = [await withNotes(), await withNotes()];
  await sql(tenant, `INSERT INTO notes (body) VALUES ('kept')`);
  const endless = 'WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT count(*) FROM r';
  const key = bearer((await tenant.api('GET', '')).body.publishable_key);
  const [stopped, beside] = await Promise.all([
    sql(tenant, endless, [], key),
    sql(neighbour, `INSERT INTO notes (body) VALUES ('a')`),
  ]);
  expect([stopped.body.code, beside.body.row_count]).toEqual(['sql_timeout', 1]);
  expect((await sql(tenant, 'SELECT 1', [], key)).status).toBe(429);
  expect((await sql(tenant, 'SELECT body FROM notes')).body.rows).toEqual([{ body: 'kept' }]);
});

test('storage is bounded, and deleting rows makes room again', async () => {
  const tenant = await withNotes();
  await tenant.api(
    'PUT',
    `/v1/tenants/${tenant.id}/quotas`,
    { storage_bytes: 1_000_000 },
    tenant.site.adminToken,
  );
  const fill = async (from: number) =>
    (
      await sql(
        tenant,
        'INSERT INTO notes (body) SELECT md5(n::text) FROM generate_series($1::int, $1 + 3999) n',
        [from],
      )
    ).body;
  expect([await fill(0), await fill(4000)]).toMatchObject([{ row_count: 4000 }, { code: 'quota_exceeded' }]);
  expect((await sql(tenant, 'DELETE FROM notes')).body.row_count).toBe(4000);
  expect(await fill(4000)).toMatchObject({ row_count: 4000 });
});

test.each([
  ['private', 'private', [403, 403, 403, 403, 403]],
  ['partage', 'shared', [403, 403, 200, 200, 403]],
  ['lecture_publique', 'public_read', [200, 403, 200, 200, 403]],
])('the preset %s lets visitors and users do only what it says', async (given, preset, statuses) => {
  const tenant = await withNotes();
  await tenant.api('PATCH', '/tables/notes', { preset: 'public_read' });
  await tenant.api('PATCH', '/tables/Notes', { preset: given });
  const key = bearer((await tenant.api('GET', '')).body.publishable_key);
  const user = await (await newMember(tenant, 'user')).cliToken();
  const [read, add] = ['SELECT * FROM notes', `INSERT INTO notes (body) VALUES ('a')`];
  const answers = [
    await sql(tenant, read, [], key),
    await sql(tenant, add, [], key),
    await sql(tenant, read, [], bearer(user)),
    await sql(tenant, add, [], { ...key, 'x-session': user }),
    await sql(tenant, 'DELETE FROM notes', [], { ...bearer(tenant.token), 'x-session': user }),
  ];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
  expect(answers[0]!.headers.get('access-control-allow-origin')).toBe('*');
  expect((await tenant.api('GET', '/tables')).body.data).toMatchObject([
    { name: 'notes', preset, columns: [{ name: 'id', type: 'integer', nullable: false }, { name: 'body' }] },
  ]);
});

test("a public table opens no private one, nor does a token that is no person's", async () => {
  const tenant = await withNotes();
  await sql(tenant, 'CREATE TABLE open (id int)');
  await tenant.api('PATCH', '/tables/open', { preset: 'public_read' });
  const key = bearer((await tenant.api('GET', '')).body.publishable_key);
  expect((await sql(tenant, 'SELECT (SELECT body FROM notes) FROM open', [], key)).status).toBe(403);
  expect(
    (await sql(tenant, 'SELECT * FROM open', [], bearer((await tenant.newToken(['mcp'])).token))).status,
  ).toBe(403);
  await sql(tenant, 'DROP TABLE open');
  await sql(tenant, 'ALTER TABLE notes RENAME TO open');
  expect((await sql(tenant, 'SELECT * FROM open', [], key)).status).toBe(403);
});

test("a function's key is worthless outside it, is logged by id, and dies at once when rotated", async () => {
  const tenant = await newTenant();
  await using outside = await gate();
  const code = handler(`if (request.url.endsWith('held')) await fetch('${outside.url}');
    return Response.json({ key: env.BERTH_SECRET_KEY, status: (await ${POST_SQL}).status });`);
  const fn = await deployFunction(tenant, code);
  const { key, status } = (await fn.call()).body;
  expect([status, (await sql(tenant, 'SELECT 1', [], bearer(key))).status]).toEqual([200, 401]);

  const held = fn.call('/held');
  await outside.reached();
  const rotated = (await tenant.api('POST', '/functions/fn/rotate-secret')).body;
  outside.open();
  expect([(await held).body.status, (await fn.call()).body.status]).toEqual([401, 200]);
  expect(rotated.log_key_ids).toEqual([fn.key_id, rotated.key_id]);
  await sql(tenant, 'SELECT 2');
  const logged = async (ids: string) => (await tenant.api('GET', `/logs?kind=sql&key_id=${ids}`)).body.data;
  await eventually(async () => expect(await logged(`in.(${rotated.log_key_ids.join()})`)).toHaveLength(2));
  expect(await logged(`eq.${fn.key_id}`)).toMatchObject([
    { key_id: fn.key_id, server: 'fn', query: 'SELECT 1 AS one' },
  ]);
});

test('a call that a redeploy overtakes finishes with its own key', async () => {
  const tenant = await newTenant();
  await using outside = await gate();
  const code = handler(`await fetch('${outside.url}'); return ${POST_SQL};`);
  const held = (await deployFunction(tenant, code)).call();
  await outside.reached();
  await deployFunction(tenant, code);
  outside.open();
  expect((await held).body).toEqual({ rows: [{ one: 1 }], row_count: 1 });
});

test('examples/cached-report: fifty visitors at once cause one upstream call, also when it is stale', async () => {
  await using upstream = await mockServer((_request, response) =>
    setTimeout(() => response.end(`{"run":${upstream.requests.length}}`), 200),
  );
  const tenant = await newTenant();
  const code = readFileSync(`${ROOT}examples/cached-report/function.ts`, 'utf8');
  const fn = await deployFunction(tenant, code, { vars: { UPSTREAM_URL: upstream.url }, ...UNLIMITED });
  const crowd = async () =>
    new Set((await Promise.all(Array.from({ length: 50 }, () => fn.call()))).map(({ body }) => body.run));
  expect([await crowd(), upstream.requests.length]).toEqual([new Set([1]), 1]);
  await sql(tenant, 'UPDATE reports SET fresh_until = now()');
  expect([(await crowd()).has(2), upstream.requests.length]).toEqual([true, 2]);
});
