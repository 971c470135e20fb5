import { sql } from '../support/functions.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const ID = '1234567890123456789';

let tenant: Tenant;
beforeAll(async () => void (tenant = await newTenant()));

const rowOf = async (query: string, params?: unknown[]) => {
  const { body } = await sql(tenant, query, params);
  return body.rows?.[0] ?? body;
};

test('a large integer in params keeps its digits: alone, in an array and in an object', async () => {
  const id = JSON.rawJSON(ID);
  const query = `SELECT $1::bigint::text AS alone, ($2::bigint[])[1]::text AS listed, $3::jsonb ->> 'id' AS nested`;
  expect(await rowOf(query, [id, [id], { id }])).toEqual({ alone: ID, listed: ID, nested: ID });
});

test.each(['json', 'jsonb'])(
  'a number in %s that JavaScript would round comes back as text',
  async (type) => {
    const value = `'{"id": ${ID}, "small": [1, 0.5]}'::${type}`;
    const read = { id: ID, small: [1, 0.5] };
    expect(await rowOf(`SELECT ${value} AS one, ARRAY[${value}] AS many`)).toEqual({
      one: read,
      many: [read],
    });
  },
);

test.each([[[]], [[1, 2]], [['a', null]]])(
  'the array %j is JSON or an array, as the statement needs',
  async (array) => {
    const query = 'SELECT $1::jsonb AS json, cardinality($2::text[]) AS length';
    expect(await rowOf(query, [array, array])).toEqual({ json: array, length: array.length });
  },
);

test('a statement with an array that does not parse gets its error, and the next one runs', async () => {
  expect(await rowOf('SELECT $1::jsonb FROM absent', [[]])).toMatchObject({ code: 'sql_failed' });
  expect(await rowOf('SELECT $1::jsonb AS json', [[]])).toEqual({ json: [] });
});

test('two columns of one name are refused if they differ, and the statement is undone', async () => {
  await sql(tenant, 'CREATE TABLE pairs (id int)');
  const { detail } = await rowOf('INSERT INTO pairs VALUES (1) RETURNING id, 2 AS id');
  expect(detail).toContain('Two columns are named "id"');
  expect(await rowOf('SELECT count(*) AS n, count(*) AS n FROM pairs')).toEqual({ n: 0 });
});
