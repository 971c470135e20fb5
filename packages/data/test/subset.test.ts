import { DEFAULT_LIMITS } from '@berth/contracts';
import * as fc from 'fast-check';
import type { Access } from '../src/roles.ts';
import { checkStatement } from '../src/subset/check.ts';

const verdictOn = (query: string, access: Access = 'owner') =>
  checkStatement(query, access, DEFAULT_LIMITS).then(
    () => 'allowed',
    ({ code, message }) => `${code}: ${message}`,
  );

test.each([
  '\uFEFF-- a comment\r\nselect 1;\r\n',
  `CREATE TABLE IF NOT EXISTS t (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, a varchar(9) COLLATE "C" NOT NULL DEFAULT 'x' CHECK (a <> ''),
     b int[] REFERENCES u (id) ON DELETE CASCADE DEFERRABLE, c double precision GENERATED ALWAYS AS (1) STORED,
     d timestamp with time zone DEFAULT current_timestamp, e uuid DEFAULT gen_random_uuid(), UNIQUE (a, b))`,
  'CREATE UNIQUE INDEX IF NOT EXISTS i ON t USING gin (a jsonb_path_ops, lower(b) DESC) INCLUDE (c) WHERE a IS NULL',
  'ALTER TABLE t ADD COLUMN IF NOT EXISTS a int, DROP COLUMN b, ALTER a TYPE text USING a::text, ALTER a SET NOT NULL, DROP CONSTRAINT y',
  'ALTER TABLE t RENAME COLUMN a TO b',
  'DROP INDEX IF EXISTS a, b',
  'TRUNCATE t RESTART IDENTITY',
  'INSERT INTO t (a, b) VALUES (DEFAULT, $1) ON CONFLICT (a) DO UPDATE SET (a, b) = (1, 2), c[1] = excluded.c RETURNING *',
  'WITH gone AS (DELETE FROM t USING u WHERE t.a = u.a RETURNING t.*) UPDATE u SET a = a + 1 FROM gone WHERE u.a = ANY ($1)',
  `SELECT DISTINCT ON (a) count(*) FILTER (WHERE a) OVER w, a[1:2], extract(year FROM now() AT TIME ZONE 'UTC'), trim(a), a->>'b',
     a ILIKE $1 ESCAPE '!', a BETWEEN 1 AND 2, CASE WHEN a IS TRUE THEN greatest(1, 2) ELSE nullif(a, 0) END, interval '1' day
   FROM t LEFT JOIN u USING (a) WHERE EXISTS (SELECT 1) GROUP BY ROLLUP (a) HAVING sum(a) > 1 WINDOW w AS (ORDER BY a) LIMIT 1 OFFSET 2`,
  'SELECT e.value, g.n FROM t, jsonb_array_elements(t.list) e, generate_series(1, 3) g (n) UNION ALL SELECT 1, 2',
  'SELECT * FROM t ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED',
])('allows %s', async (query) => {
  expect(await verdictOn(query)).toBe('allowed');
});

test.each([
  ['', 'exactly one statement'],
  ['SELECT 1; SELECT 2', 'exactly one statement'],
  ['SELECT 1\0; DROP TABLE t', 'NUL'],
  ...[
    'BEGIN',
    'SET ROLE postgres',
    'COPY t TO STDOUT',
    'DO $$ BEGIN END $$',
    'GRANT ALL ON t TO public',
    'CREATE VIEW v AS SELECT 1',
    'EXPLAIN SELECT 1',
    'LISTEN a',
    'CREATE TABLE a AS SELECT 1',
  ].map((query) => [query, 'kind of statement']),
  ['SELECT * FROM pg_roles', 'pg_'],
  ['SELECT * FROM U&"\\0070g_roles"', 'pg_'],
  ['SELECT * FROM information_schema.tables', 'schema'],
  ['DROP TABLE other.t', 'schema'],
  ['DROP SCHEMA other', 'OBJECT_SCHEMA'],
  ['SELECT 1 OPERATOR(other.+) 1', 'schema'],
  ['CREATE TABLE a (b int REFERENCES other.t)', 'schema'],
  ['CREATE TEMP TABLE a (b int)', 'Temporary'],
  ['CREATE TABLE a (LIKE t)', 'TableLikeClause'],
  ['CREATE TABLE a (b int) WITH (autovacuum_enabled = off)', 'options'],
  ['ALTER TABLE t OWNER TO postgres', 'outside'],
  ['SELECT 1 INTO t', 'SELECT INTO'],
  ["SELECT 'pg_roles'::regclass", 'The type regclass'],
  ['SELECT current_user', 'CURRENT_USER'],
  ["SELECT ('role'::text).current_setting", 'Selecting a field'],
  ['SELECT t.pg_sleep FROM unnest(ARRAY[9]) t', 'Name the columns'],
  [
    'SELECT (SELECT t.pg_sleep FROM unnest(ARRAY[9]) t) FROM unnest(ARRAY[9]) t (pg_sleep)',
    'Name the columns',
  ],
  ["SELECT ts_stat.ts_stat FROM jsonb_array_elements_text('[]') ts_stat", 'Name the columns'],
])('refuses %j', async (query, reason) => {
  expect(await verdictOn(query!)).toMatch(new RegExp(`^sql_refused: .*${reason}`));
});

test('whatever is forbidden stays so, however deep in whatever clause', async () => {
  const forbidden = fc.constantFrom(
    "set_config('role', 'x', true)",
    'pg_catalog.pg_sleep(1)',
    '(SELECT 1 FROM pg_authid)',
    '(SELECT 1 FROM o.t)',
    '1::regrole',
    'o.lower(a)',
  );
  const expression = fc.constantFrom(
    'lower(#)',
    '(SELECT #)',
    'CASE WHEN a THEN # END',
    'ARRAY[#]',
    'a[#]',
    '(#)::text',
    'sum(a) FILTER (WHERE #)',
    'sum(a) OVER (ORDER BY #)',
    '(a IN (1, #))',
    '(WITH c AS (SELECT #) SELECT 1 UNION SELECT 2)',
  );
  const statement = fc.constantFrom(
    'SELECT 1 LIMIT #',
    'SELECT * FROM t JOIN u ON #',
    'SELECT * FROM unnest(#)',
    'INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = #',
    'DELETE FROM t RETURNING #',
    'CREATE TABLE t (a int DEFAULT (#))',
    'CREATE INDEX ON t ((#))',
    'ALTER TABLE t ADD CHECK (#)',
  );
  await fc.assert(
    fc.asyncProperty(
      forbidden,
      fc.array(expression, { maxLength: 4 }),
      statement,
      async (core, layers, outer) => {
        const around = (inner: string) =>
          [...layers, outer].reduce((text, layer) => layer.replace('#', text), inner);
        expect([await verdictOn(around('1')), await verdictOn(around(core))]).toEqual([
          'allowed',
          expect.stringMatching(/^sql_refused/),
        ]);
      },
    ),
    { seed: 6 },
  );
});

test.each([
  ['SELECT * FROM t', [true, true]],
  ['INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING', [true, false]],
  ['WITH a AS (INSERT INTO t VALUES (1)) SELECT 1', [true, false]],
  ['INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2', [false, false]],
  ['WITH a AS (DELETE FROM t) SELECT 1', [false, false]],
  ['SELECT * FROM t FOR UPDATE', [false, false]],
  ['CREATE TABLE t (a int)', [false, false]],
])('%s is open to a user and to the public: %j', async (query, expected) => {
  expect([
    (await verdictOn(query, 'user')) === 'allowed',
    (await verdictOn(query, 'public')) === 'allowed',
  ]).toEqual(expected);
});

test('a statement that is too long or too deep is refused, and harms no later one', async () => {
  expect(await verdictOn(`SELECT '${'x'.repeat(70_000)}'`)).toContain('sql_bytes');
  expect(await verdictOn(`SELECT ${'1+'.repeat(30_000)}1`)).toContain('stack depth');
  expect(await verdictOn('SELECT 1')).toBe('allowed');
});
