import type { OpenApiSettings } from '@berth/contracts';
import * as fc from 'fast-check';
import { secretWarnings } from '../src/kinds/openapi/missing-secrets.ts';
import { withToolNames } from '../src/kinds/openapi/names.ts';
import { planOf } from '../src/kinds/openapi/plan.ts';

const ref = (name: string | number) => ({ $ref: `#/components/schemas/${name}` });
const posting = (schema: object) => ({
  post: { requestBody: { required: true, content: { 'application/json': { schema } } } },
});

async function planned(paths: object, more: object = {}, settings: OpenApiSettings = {}) {
  const document = { openapi: '3.0.3', servers: [{ url: 'https://api.test' }], paths, ...more };
  const { plan, warnings } = await planOf(JSON.stringify(document), 'shop', settings);
  return { tools: plan.tools, schema: JSON.parse(plan.tools[0]!.schema), warnings };
}

test('names are plain, short and unique, whatever the order of the document', async () => {
  const id = fc.oneof(fc.constantFrom(undefined, 'a.b', 'a/b', 'x'.repeat(70), '列表'), fc.string());
  const operations = fc.uniqueArray(fc.record({ id, method: fc.constant('GET'), path: fc.string() }), {
    selector: ({ path }) => path,
  });
  await fc.assert(
    fc.property(operations, (all) => {
      const names = withToolNames(all).map(({ name }) => name);
      for (const name of names) expect(name).toMatch(/^[\w-]{1,60}$/);
      expect(new Set(names).size).toBe(all.length);
      expect(withToolNames(all.toReversed()).map(({ name }) => name)).toEqual(names.toReversed());
    }),
    { seed: 9 },
  );
});

test("3.0's schemas become JSON Schema, and a body's properties become arguments", async () => {
  const schemas = {
    Base: { properties: { id: { readOnly: true }, size: { type: 'string', enum: ['s'], nullable: true } } },
  };
  const own = {
    required: ['id', 'price'],
    properties: { price: { minimum: 0, exclusiveMinimum: true }, code: { pattern: '(?i)a', example: 'a' } },
  };
  const { schema } = await planned(
    { '/a': posting({ allOf: [ref('Base'), own] }) },
    { components: { schemas } },
  );
  expect(schema).toEqual({
    type: 'object',
    properties: {
      size: { type: ['string', 'null'], enum: ['s', null] },
      price: { exclusiveMinimum: 0 },
      code: { examples: ['a'] },
    },
    required: ['price'],
    additionalProperties: false,
  });
});

test('references that double at each level give a small schema and a warning', async () => {
  const schemas = Array.from({ length: 61 }, (_, n) =>
    n === 60 ? {} : { type: 'object', properties: { left: ref(n + 1), right: ref(n + 1) } },
  );
  const { tools, schema, warnings } = await planned({ '/a': posting(ref(0)) }, { components: { schemas } });
  expect(tools[0]!.schema.length).toBeLessThan(32 * 1024);
  expect(schema.properties.left.properties.right.type).toBe('object');
  expect(warnings).toEqual([expect.stringContaining('post_a are too large')]);
});

test('an operation that cannot be expressed is a warning', async () => {
  const { tools, warnings } = await planned({
    '/file': posting({ $ref: './pet.yaml' }),
    '/lost': posting(ref('Lost')),
    '/loop': { get: { parameters: [{ $ref: '#/paths/~1loop/get/parameters/0' }] } },
    '/typo': { get: { parameters: [{ name: 'q', in: 'Query' }] } },
    '/pets/{id}': { get: {} },
  });
  expect(tools).toMatchObject([{ name: 'get_pets_by_id', parameters: [{ in: 'path', name: 'id' }] }]);
  expect(warnings).toEqual([
    expect.stringMatching(/^POST \/file is left out: .*not followed/),
    expect.stringMatching(/^POST \/lost is left out: .*nothing in the document/),
    expect.stringMatching(/^GET \/loop is left out: .*only to references/),
    expect.stringMatching(/^GET \/typo is left out: .*"q" must be one of path, query/),
  ]);
});

test('a reference may pass through others, and round a cycle, but never out to a file', async () => {
  const schemas = {
    Alias: ref('Node'),
    Node: { type: 'object', properties: { name: { type: 'string' }, next: ref('Named') } },
    Named: { ...ref('Alias'), description: 'The next one' },
    File: { $ref: new URL('../package.json', import.meta.url).href },
  };
  const { schema, warnings } = await planned(
    {
      '/a': posting({
        type: 'object',
        properties: { name: ref('Alias/properties/name'), node: ref('Named') },
      }),
      '/file': posting(ref('File')),
    },
    { components: { schemas } },
  );
  expect(schema).toMatchObject({
    properties: { name: { type: 'string' }, node: { properties: { next: { $ref: '#/$defs/Named' } } } },
    $defs: { Named: { description: 'The next one', properties: { next: { $ref: '#/$defs/Named' } } } },
  });
  expect(warnings).toEqual([expect.stringMatching(/^POST \/file is left out: .*nothing in the document/)]);
});

test('filters add up, and one that matches nothing is refused', async () => {
  const paths = { '/a': { get: { tags: ['x'] } }, '/b': { get: {}, put: {} } };
  const { tools } = await planned(paths, {}, { tags: ['x'], operations: ['PUT /b'] });
  expect(tools.map(({ name }) => name)).toEqual(['get_a', 'put_b']);
  await expect(planned(paths, {}, { tags: ['y'] })).rejects.toThrow('has no "y". It has x.');
});

test.each([
  ['https://{region}.api.test/{v}/', { server_variables: { v: 'v3' } }, 'https://eu.api.test/v3'],
  ['/{v}', { base_url: 'https://own.test' }, 'https://own.test/v1'],
  ['/{v}', { base_url: 'https://own.test/api' }, 'https://own.test/api'],
  ['https://api.test/v1', { base_url: 'https://own.test' }, 'https://own.test'],
])('the server %s with %j is %s', async (url, settings, baseUrl) => {
  const servers = [{ url, variables: { region: { default: 'eu' }, v: { default: 'v1' } } }];
  expect((await planned({ '/a': { get: {} } }, { servers }, settings)).tools).toMatchObject([{ baseUrl }]);
});

test('Swagger 2 in YAML, as Windows saves it, with dates and merge keys', async () => {
  const text = `\uFEFFswagger: 2.0
info: { title: Old, version: 2020-01-02 }
host: api.test
basePath: /v2
x-list: &list { type: array, items: { type: string, enum: [2020-01-02, no] } }
paths:
  /a:
    post:
      parameters:
        - { <<: *list, name: days, in: query, collectionFormat: pipes }
        - { <<: *list, name: more, in: formData, collectionFormat: multi }
`.replaceAll('\n', '\r\n');
  const { info, tools } = (await planOf(text, 'old', {})).plan;
  expect(info.version).toBe('2020-01-02');
  expect(tools).toMatchObject([
    {
      baseUrl: 'https://api.test/v2',
      parameters: [{ style: 'pipeDelimited', explode: false }],
      body: { kind: 'form', fields: [['more', { spelling: { explode: true } }]] },
    },
  ]);
  expect(JSON.parse(tools[0]!.schema).properties.days.items.enum).toEqual(['2020-01-02', 'no']);
});

test('a secret that is sealed for another header gets a warning, with the command that mends it', async () => {
  const text = 'openapi: 3.1.0\npaths: {/a: {get: {}}}';
  const { needs } = await planOf(text, 'shop', {
    base_url: 'https://api.test',
    credentials: { 'header:X-Key': 'KEY' },
  });
  const sealedFor = (header: string) =>
    secretWarnings(needs, [{ name: 'KEY', hosts: ['api.test'], header, parameter: null }]);
  expect(sealedFor('x-key')).toEqual([]);
  expect(sealedFor('authorization')).toEqual([
    expect.stringContaining('berth secrets set KEY --host api.test --header x-key'),
  ]);
});

test.each([[undefined], [[{}]]])(
  'an added credential is not its own alternative: security %j',
  async (security) => {
    const paths = { '/a': { get: { security } } };
    const document = JSON.stringify({ openapi: '3.0.3', servers: [{ url: 'https://api.test' }], paths });
    const { needs } = await planOf(document, 'shop', { credentials: { bearer: 'KEY' } });
    expect(secretWarnings(needs, [])).toEqual([
      'The API needs the secret KEY, which is not set. A person can set it with `berth secrets set KEY --host api.test`.',
    ]);
  },
);

const HEAD = 'openapi: 3.0.3\ninfo: { title: A, version: 1.10 }\nservers: [{ url: "https://api.test" }]\n';

test.each([
  [
    '{ type: string, enum: [01, 1.10, 1e3, 0x1F, True, NULL, 7] }',
    { enum: ['01', '1.10', '1e3', '0x1F', 'True', 'NULL', '7'] },
  ],
  [
    '{ type: string, default: 1.0, const: 1.0, example: 007 }',
    { default: '1.0', const: '1.0', examples: ['007'] },
  ],
  ['{ allOf: [{ type: string }], enum: [01] }', { enum: ['01'] }],
  ['{ type: array, items: { type: string }, default: [1.10] }', { default: ['1.10'] }],
  [
    '{ properties: { 01: { type: string } }, required: [01], default: { 01: 02 } }',
    { required: ['01'], default: { '01': '02' } },
  ],
  ['{ enum: [1.0, True, ~] }', { enum: [1, true, null] }],
  ['{ type: string, nullable: "true", enum: [a, null] }', { type: ['string', 'null'], enum: ['a', null] }],
  ['{ type: [string, null] }', { type: ['string', 'null'] }],
  ['{ type: integer, enum: ["1", 02], default: "1" }', { enum: [1, 2], default: 1 }],
  ['{ type: boolean, default: "false" }', { default: false }],
  [
    '{ maximum: "40", minimum: 1.0, exclusiveMinimum: "true", multipleOf: "0.5" }',
    { maximum: 40, exclusiveMinimum: 1, multipleOf: 0.5 },
  ],
  [
    '{ maxItems: "3", uniqueItems: yes, additionalProperties: False }',
    { maxItems: 3, uniqueItems: true, additionalProperties: false },
  ],
  ['{ type: array, items: { type: string }, enum: [a] }', { items: { enum: ['a'] } }],
  ["{ type: String, pattern: '^a\\_b$' }", { type: 'string', pattern: '^a\\x5fb$' }],
])('the schema %s is read as it was meant', async (schema, meant) => {
  const text = `${HEAD}paths: { /a: { get: { parameters: [{ name: p, in: query, schema: ${schema} }] } } }`;
  expect(JSON.parse((await planOf(text, 'a', {})).plan.tools[0]!.schema).properties.p).toMatchObject(meant);
});

test.each([
  ['YAML', `${HEAD}paths: { /a: { get: {} } }`],
  [
    'JSON with a byte order mark, comments and trailing commas',
    `\uFEFF// first\n{ "openapi": "3.0.3", /* a, */ "info": { "version": 1.10, }, // "b"
      "servers": [{ "url": "https://api.test" },], "paths": { "/a": { "get": {} } }, }`,
  ],
])('the version 1.10 keeps its zero in %s', async (_format, text) => {
  expect((await planOf(text, 'a', {})).plan.info.version).toBe('1.10');
});

test('names in other scripts and with signs say something, and the description has the original', async () => {
  const parameters = ['Started<', 'Started>=', 'Started', '城市'].map((name) => ({ name, in: 'query' }));
  const { tools, schema } = await planned({
    '/weather': { get: { operationId: '查询天气', parameters } },
    '/b': { get: { operationId: 'größe' } },
    '/订单': { get: {} },
  });
  expect(tools.map(({ name }) => name)).toEqual(['get_weather', 'grosse', 'get_DingDan']);
  expect(tools[0]!.description).toBe('查询天气');
  expect(schema.properties).toEqual({
    Started_lt: { description: '(Sent as "Started<" in the query.)' },
    Started_gte: { description: '(Sent as "Started>=" in the query.)' },
    Started: {},
    ChengShi: { description: '(Sent as "城市" in the query.)' },
  });
});

test("a body's arguments say which subtype they are for, by the value that it narrows its discriminator to", async () => {
  const subtype = (kind: string, own: string) => ({
    allOf: [ref('Pet'), { required: [own], properties: { kind: { enum: [kind] }, [own]: {} } }],
  });
  const schemas = {
    Pet: {
      discriminator: { propertyName: 'kind' },
      properties: { kind: { type: 'string', enum: ['c', 'd'] } },
    },
    Cat: subtype('c', 'lives'),
    Dog: subtype('d', 'bark'),
  };
  expect(
    (await planned({ '/a': posting(ref('Pet')) }, { components: { schemas } })).schema.properties,
  ).toEqual({
    kind: { type: 'string', enum: ['c', 'd'] },
    lives: { description: '(Required when kind is c.)' },
    bark: { description: '(Required when kind is d.)' },
  });
});

test('text with a media type is not declared as base64', async () => {
  const html = { type: 'string', contentMediaType: 'text/html' };
  expect((await planned({ '/a': posting({ properties: { html } }) })).schema.properties).toEqual({ html });
});

test('references by $id, $anchor and $self are within the document', async () => {
  const schemas = {
    A: {
      $id: 'https://ids.test/a',
      properties: { n: { $ref: '#/$defs/n' } },
      $defs: { n: { type: 'integer' } },
    },
    B: { $anchor: 'b', type: 'boolean' },
  };
  const properties = {
    a: { $ref: 'https://ids.test/a' },
    b: { $ref: '#b' },
    c: { $ref: 'api#/components/schemas/B' },
  };
  const more = { openapi: '3.2.0', $self: 'https://ids.test/api', components: { schemas } };
  expect((await planned({ '/a': posting({ properties }) }, more)).schema.properties).toEqual({
    a: { properties: { n: { type: 'integer' } } },
    b: { type: 'boolean' },
    c: { type: 'boolean' },
  });
});

test.each([
  ['no style "matrix" for a query', { parameters: [{ name: 'a', in: 'query', style: 'matrix' }] }],
  ['no place for the parameter "a"', { parameters: [{ name: 'a', in: 'path' }] }],
  ['Authorization header is no argument', { parameters: [{ name: 'Authorization', in: 'header' }] }],
  ['Host header is set by Berth', { parameters: [{ name: 'Host', in: 'header' }] }],
  ['`not` that Berth cannot check', posting({ not: { type: 'string' } }).post],
  ['`maximum` that Berth cannot check', posting({ maximum: 'many' }).post],
  ['`pattern` that Berth cannot check', posting({ pattern: '(?i)a' }).post],
  ['no media type', { requestBody: { required: true } }],
  ['sent in UTF-8', { requestBody: { content: { 'text/plain; charset=latin1': {} } } }],
  [
    'cannot write application/cbor',
    { requestBody: { content: { 'application/cbor': { schema: { type: 'object' } } } } },
  ],
  ['Set-Cookie', { responses: { 200: { headers: { 'Set-Cookie': {} } } } }],
  ['callbacks', { callbacks: { done: {} } }],
])('one warning for all the operations that it concerns: %s', async (cause, post) => {
  const { warnings } = await planned({ '/a': { post }, '/b': { post } });
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`^POST /a, POST /b: .*${cause}`))]);
});

test('the nearest servers win, each with its own variables', async () => {
  const at = (url: string) => [{ url, variables: { v: { enum: ['v1', 'v2'] } } }];
  const paths = {
    '/a': { get: {} },
    '/b': { servers: at('https://b.test/{v}?key=1'), get: {}, put: { servers: at('/own/{v}') } },
  };
  const { tools } = await planned(paths, { servers: [{ url: '/relative' }, { url: 'https://a.test' }] });
  expect(tools.map(({ baseUrl, path }) => baseUrl + path)).toEqual([
    'https://a.test/a',
    'https://b.test/v1/b?key=1',
    'https://a.test/own/v1/b',
  ]);
  const settings = { base_url: 'https://own.test', server_variables: { v: 'v9', w: '' } };
  expect((await planned(paths, {}, settings)).warnings).toEqual([
    expect.stringContaining('server_variables.v is not one of'),
    expect.stringContaining("GET /b: base_url also replaces the operation's own server"),
    expect.stringContaining('server_variables.w is not used'),
  ]);
});

test("Swagger's application flow asks for two secrets, sealed for the token's host", async () => {
  const document = {
    swagger: '2.0',
    host: 'api.test',
    securityDefinitions: {
      app: { type: 'oauth2', flow: 'application', tokenUrl: 'https://login.test/token' },
    },
    security: [{ app: [] }],
    paths: { '/a': { get: {} } },
  };
  const { needs } = await planOf(JSON.stringify(document), 'shop', {});
  expect(secretWarnings(needs, [])).toEqual([
    expect.stringContaining('set SHOP_APP_CLIENT_ID --host login.test`. SHOP_APP would do too'),
    expect.stringContaining('set SHOP_APP_CLIENT_SECRET --host login.test`'),
  ]);
  expect(secretWarnings(needs, [{ name: 'SHOP_APP', hosts: [], header: null, parameter: null }])).toEqual([]);
});

test('a client for a scheme with no token endpoint is refused', async () => {
  const planning = planned({ '/a': { get: {} } }, {}, { credentials: { 'bearer.client_id': 'ID' } });
  await expect(planning).rejects.toThrow('give token_url');
});

const BOMB = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n');

test.each([
  ['over 2,000,000 values', `a0: &a0 x\n${BOMB}`],
  ['nests deeper than 200', `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`],
  ['at line 2', 'openapi: 3.1.0\n\tpaths: {}'],
  ['not valid JSON, at line 3: comma expected', '{ // a comment\n"openapi": "3.1.0"\n"paths": {} }'],
  ['is a URL', 'https://api.test/openapi.json'],
  ['not an OpenAPI 3 or Swagger 2', '{"name": "package"}'],
  ['Give base_url', 'openapi: 3.1.0\nservers: [{url: /v1}]\npaths: {/a: {get: {}}}'],
])('a document is refused: %s', async (cause, text) => {
  await expect(planOf(text, 'bad', {})).rejects.toThrow(cause);
});
