/** What an API receives, for each way in which a document can describe a request. A version's cases share one deploy. */
import type { IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { type MockServer, mockServer } from '../support/mock-server.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

interface Received {
  method: string;
  /** Without the case's own path. */
  url: string;
  headers: IncomingHttpHeaders;
  /** In Latin-1, with `B` for a boundary and `|` for a line break. */
  body: string;
}

/** What is expected is a request, or the text of a refusal. */
type Case = [
  name: string,
  operation: Record<string, unknown>,
  input: object,
  expected: Partial<Received> | string,
];

const FORM = 'application/x-www-form-urlencoded';
const PARTS = 'multipart/form-data';
const [TEXT, INTEGER, OBJECT] = [{ type: 'string' }, { type: 'integer' }, { type: 'object' }];
const FILE = { type: 'string', format: 'binary' };
const PNG = btoa('\x89PNG');

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const listOf = (items: object) => ({ type: 'array', items });
const taking = (where: string, more: object) => ({ parameters: [{ name: 'p', in: where, ...more }] });
const body = (type: string, schema?: object, more: object = {}) => ({
  requestBody: { required: true, content: { [type]: { schema, ...more } } },
});
const json = (schema: object) => body('application/json', schema);
const fields = (type: string, properties: object, encoding?: object) =>
  body(type, { type: 'object', properties }, { encoding });
const part = (name: string, head: string, content: string) =>
  `--B|Content-Disposition: form-data; name="${name}"${head}||${content}|`;
const parts = (...all: string[]) => ({ body: `${all.join('')}--B--|` });
const sent = (value: unknown) => ({ body: JSON.stringify(value) });

const schemas = {
  Pet: {
    type: 'object',
    required: ['kind'],
    properties: { kind: TEXT, id: { allOf: [ref('Id')] }, friend: ref('Pet') },
    discriminator: { propertyName: 'kind', mapping: { cat: 'Cat' } },
  },
  Id: { type: 'integer', readOnly: true },
  Cat: { allOf: [ref('Pet'), { required: ['lives'], properties: { lives: INTEGER } }] },
  Dog: { allOf: [ref('Pet'), { properties: { bark: TEXT } }] },
  Puppy: { allOf: [ref('Dog'), { properties: { weeks: INTEGER } }] },
  Shape: {
    properties: { form: TEXT },
    oneOf: [ref('Circle'), ref('Square')],
    discriminator: { propertyName: 'form', mapping: { round: '#/components/schemas/Circle' } },
  },
  Circle: { allOf: [ref('Shape'), { properties: { radius: INTEGER } }] },
  Square: { allOf: [ref('Shape'), { properties: { side: INTEGER } }] },
  Order: {
    xml: { namespace: 'urn:o' },
    properties: {
      id: { ...INTEGER, xml: { attribute: true } },
      tags: { ...listOf({ ...TEXT, xml: { name: 'tag' } }), xml: { wrapped: true } },
      note: listOf(TEXT),
    },
  },
};

const ADDRESS = { id: '1', address: { id: '2', city: 'X' } };
const CAT = { kind: 'cat', lives: 9 };

const V3_0: Case[] = [
  [
    'an object in a form is JSON',
    fields(FORM, { id: TEXT, address: OBJECT }),
    ADDRESS,
    { body: `id=1&address=${encodeURIComponent('{"id":"2","city":"X"}')}` },
  ],
  [
    'an exploded object in a form',
    fields(FORM, { id: TEXT, address: OBJECT }, { address: { explode: true } }),
    ADDRESS,
    { body: 'id=1&id=2&city=X' },
  ],
  [
    'lists in a form',
    fields(FORM, { a: listOf(OBJECT), b: listOf(TEXT) }, { b: { style: 'pipeDelimited' } }),
    { a: [{}, {}], b: ['x', 'y'] },
    { body: 'a=%7B%7D&a=%7B%7D&b=x%7Cy' },
  ],
  [
    'allowReserved and bytes in a form',
    fields(FORM, { a: TEXT, b: FILE }, { a: { allowReserved: true } }),
    { a: 'x/y&z', b: PNG },
    { body: 'a=x/y%26z&b=%89PNG' },
  ],
  [
    'a JSON part',
    fields(PARTS, { a: TEXT, b: OBJECT }),
    { a: 'x\ny', b: { c: 1 } },
    parts(part('a', '', 'x\ny'), part('b', '|Content-Type: application/json', '{"c":1}')),
  ],
  [
    'a JSON list as one part',
    fields(PARTS, { a: listOf(TEXT) }, { a: { contentType: 'application/json' } }),
    { a: ['x'] },
    parts(part('a', '|Content-Type: application/json', '["x"]')),
  ],
  [
    'deepObject in parts',
    fields(PARTS, { a: OBJECT }, { a: { style: 'deepObject' } }),
    { a: { b: 'x y' } },
    parts(part('a[b]', '', 'x y')),
  ],
  [
    'files with names and types',
    fields(PARTS, { f: listOf(FILE) }, { f: { contentType: 'image/jpeg, image/png' } }),
    { f: [PNG, { text: 'a,b', filename: 'a".csv', content_type: 'text/csv' }] },
    parts(
      part('f', '; filename="f"|Content-Type: image/png', '\x89PNG'),
      part('f', '; filename="a%22.csv"|Content-Type: text/csv', 'a,b'),
    ),
  ],
  [
    'a file with no content',
    fields(PARTS, { f: FILE }),
    { f: { filename: 'a' } },
    'f: give either base64 or text',
  ],
  [
    "a line break in a file's type",
    fields(PARTS, { f: FILE }),
    { f: { text: '', content_type: 'a\r\nb: c' } },
    'control character',
  ],
  [
    'headers of a part',
    fields(
      PARTS,
      { a: TEXT },
      { a: { headers: { 'X-Fixed': { schema: { enum: ['1'] } }, 'X-Own': { schema: INTEGER } } } },
    ),
    { a: 'x', 'a_X-Own': 2 },
    parts(part('a', '|X-Fixed: 1|X-Own: 2', 'x')),
  ],
  [
    'a file in a union of bodies',
    body(PARTS, { oneOf: [{ properties: { f: FILE } }] }),
    { body: { f: btoa('x') } },
    parts(part('f', '; filename="f"|Content-Type: application/octet-stream', 'x')),
  ],
  [
    'a type with +json',
    body('application/vnd.api+json', { properties: { a: TEXT } }),
    { a: 'x' },
    { body: '{"a":"x"}', headers: { 'content-type': 'application/vnd.api+json' } },
  ],
  [
    'a range of JSON types',
    body('application/*+json', OBJECT),
    { body: {} },
    { headers: { 'content-type': 'application/json' } },
  ],
  [
    'a range of image types',
    body('image/*', FILE),
    { body: PNG },
    { body: '\x89PNG', headers: { 'content-type': 'image/png' } },
  ],
  [
    'bytes of any type',
    body('*/*', FILE),
    { body: btoa('x'), content_type: 'a/b' },
    { body: 'x', headers: { 'content-type': 'a/b' } },
  ],
  [
    'XML from an object',
    body('application/xml', ref('Order')),
    { body: { note: ['<', 'b'], tags: ['a'], id: 1 } },
    { body: '<Order xmlns="urn:o" id="1"><tags><tag>a</tag></tags><note>&lt;</note><note>b</note></Order>' },
  ],
  [
    'XML as text',
    body('application/xml', ref('Order')),
    { body: '<a/>' },
    { body: '<a/>', headers: { 'content-type': 'application/xml' } },
  ],
  ['a free-form object', json({ type: 'object', properties: {} }), { body: { a: 1 } }, sent({ a: 1 })],
  ['a free-form object that is left out', json({ type: 'object', properties: {} }), {}, sent({})],
  ["a subtype's fields", json(ref('Pet')), CAT, sent(CAT)],
  [
    "a subtype's subtype",
    json({ allOf: [ref('Dog')] }),
    { kind: 'Puppy', bark: 'a', weeks: 3 },
    sent({ kind: 'Puppy', bark: 'a', weeks: 3 }),
  ],
  ['what a subtype requires', json(ref('Pet')), { kind: 'cat' }, 'lives: must be given when kind is cat'],
  [
    'a subtype within a subtype',
    json(ref('Cat')),
    { ...CAT, friend: CAT },
    sent({ kind: 'cat', friend: CAT, lives: 9 }),
  ],
  ['a bad subtype in a list', json(listOf(ref('Pet'))), { body: [{ kind: 'cat', lives: 'many' }] }, 'body.0'],
  ['a read-only field', json(ref('Pet')), { ...CAT, id: 1 }, 'id: There is no such property'],
  [
    'a oneOf whose branches extend it',
    json(ref('Shape')),
    { body: { form: 'round', radius: 1 } },
    sent({ form: 'round', radius: 1 }),
  ],
  ["another branch's value", json(ref('Shape')), { body: { form: 'round', radius: 'x' } }, 'body'],
  [
    'one branch of such a oneOf',
    json(ref('Circle')),
    { form: 'round', radius: 1 },
    sent({ form: 'round', radius: 1 }),
  ],
  ['null for an optional parameter', taking('query', { schema: INTEGER }), { p: null }, { url: '' }],
  [
    'null for a required parameter',
    taking('query', { schema: INTEGER, required: 'true' }),
    { p: null },
    'required property "p"',
  ],
  [
    'null for fields',
    json({
      properties: {
        a: TEXT,
        b: { ...TEXT, nullable: true, writeOnly: true },
        c: listOf({ properties: { d: TEXT } }),
      },
    }),
    { a: null, b: null, c: [{ d: null }] },
    sent({ b: null, c: [{}] }),
  ],
  [
    'null in a merge patch',
    body('application/merge-patch+json', { properties: { a: TEXT } }),
    { a: null },
    sent({ a: null }),
  ],
  [
    'a name in another script',
    { parameters: [{ name: '城市', in: 'query' }] },
    { ChengShi: '京' },
    { url: '?%E5%9F%8E%E5%B8%82=%E4%BA%AC' },
  ],
  [
    'JSON in a header',
    taking('header', { content: { 'application/json': { schema: OBJECT } } }),
    { p: { a: '京' } },
    { headers: { p: '{"a":"\\u4eac"}' } },
  ],
  [
    'an object in a header',
    taking('header', { explode: true, schema: OBJECT }),
    { p: { a: 1, b: 2 } },
    { headers: { p: 'a=1,b=2' } },
  ],
  [
    'a list in a cookie',
    taking('cookie', { explode: false, schema: listOf(TEXT) }),
    { p: ['a b', 'c'] },
    { headers: { cookie: 'p=a%20b,c' } },
  ],
  [
    'a GET with a body',
    { method: 'get', ...json(OBJECT) },
    { body: { a: 1 } },
    { method: 'GET', body: '{"a":1}' },
  ],
  [
    'a reply that is not JSON',
    { responses: { 200: { content: { 'text/csv': {} } } } },
    {},
    { headers: { accept: 'text/csv' } },
  ],
];

const V3_2: Case[] = [
  ['QUERY', { method: 'query', ...json(OBJECT) }, { body: {} }, { method: 'QUERY', body: '{}' }],
  ['an additional operation', { method: 'LINK' }, {}, { method: 'LINK' }],
  [
    'a form as the whole query',
    taking('querystring', { content: { [FORM]: { schema: OBJECT } } }),
    { p: { a: 'x y', b: [1, 2] } },
    { url: '?a=x%20y&b=1&b=2' },
  ],
  [
    'JSON as the whole query',
    taking('querystring', { content: { 'application/json': { schema: OBJECT } } }),
    { p: { a: 1 } },
    { url: '?%7B%22a%22%3A1%7D' },
  ],
  [
    'the cookie style',
    taking('cookie', { style: 'cookie', schema: OBJECT }),
    { p: { a: 'x%2C=', b: 1 } },
    { headers: { cookie: 'a=x%2C=; b=1' } },
  ],
  ['a second cookie in a value', taking('cookie', { style: 'cookie' }), { p: 'a; b=c' }, 'semicolon'],
  [
    'allowReserved in a path',
    { path: '/{p}', ...taking('path', { allowReserved: true }) },
    { p: 'a:b/c?' },
    { url: '/a:b%2Fc%3F' },
  ],
  [
    'escaped dots in such a path',
    { path: '/{p}', ...taking('path', { allowReserved: true }) },
    { p: '%2e%2E' },
    'goes in the path',
  ],
  [
    'a file that may be null',
    fields(PARTS, { f: { anyOf: [{ ...TEXT, contentMediaType: 'image/png' }, { type: 'null' }] }, g: {} }),
    { f: PNG, g: btoa('x') },
    parts(
      part('f', '; filename="f"|Content-Type: image/png', '\x89PNG'),
      part('g', '; filename="g"|Content-Type: application/octet-stream', 'x'),
    ),
  ],
  [
    'text with a media type',
    fields(PARTS, { a: { ...TEXT, contentMediaType: 'text/csv' } }),
    { a: 'x,y' },
    parts(part('a', '|Content-Type: text/csv', 'x,y')),
  ],
  [
    'a part that stays in base64',
    fields(PARTS, { a: { ...TEXT, contentEncoding: 'base64', contentMediaType: 'image/png' } }),
    { a: PNG },
    parts(part('a', '|Content-Type: image/png|Content-Transfer-Encoding: base64', PNG)),
  ],
  [
    'parts by position',
    body(
      'multipart/mixed',
      { type: 'array', prefixItems: [OBJECT] },
      { itemEncoding: { contentType: 'image/*' } },
    ),
    { body: [{}, PNG] },
    {
      ...parts('--B|Content-Type: application/json||{}|', '--B|Content-Type: image/png||\x89PNG|'),
      headers: { 'content-type': expect.stringMatching(/^multipart\/mixed; boundary=/) },
    },
  ],
  [
    'a sequence',
    body('application/jsonl', undefined, { itemSchema: OBJECT }),
    { body: [{}, { a: 1 }] },
    { body: '{}\n{"a":1}\n' },
  ],
  [
    'a field that a condition brings',
    json(JSON.parse('{"properties":{"a":{}},"if":{"required":["a"]},"then":{"properties":{"b":{}}}}')),
    { a: 1, b: 2 },
    sent({ b: 2, a: 1 }),
  ],
];

const V2: Case[] = [
  [
    'a named file that stays in base64',
    { consumes: [PARTS], ...taking('formData', { ...TEXT, format: 'byte' }) },
    { p: { text: 'x', filename: 'a' } },
    parts(
      part(
        'p',
        '; filename="a"|Content-Type: application/octet-stream|Content-Transfer-Encoding: base64',
        btoa('x'),
      ),
    ),
  ],
  ['a bound in quotes', taking('query', { ...INTEGER, maximum: '40' }), { p: 41 }, 'greater than 40'],
  [
    'lists within a list',
    taking('query', { ...listOf({ ...listOf(INTEGER), collectionFormat: 'pipes' }) }),
    { p: [[1, 2], [3]] },
    { url: '?p=1%7C2,3' },
  ],
  [
    'a list in a form',
    taking('formData', listOf(TEXT)),
    { p: ['a', 'b'] },
    { body: 'p=a,b', headers: { 'content-type': FORM } },
  ],
  [
    'a file',
    taking('formData', { type: 'file' }),
    { p: { base64: PNG, filename: 'a.png', content_type: 'image/png' } },
    parts(part('p', '; filename="a.png"|Content-Type: image/png', '\x89PNG')),
  ],
  [
    'a subtype',
    taking('body', { schema: { $ref: '#/definitions/Pet' } }),
    { kind: 'Cat', lives: 9 },
    sent({ kind: 'Cat', lives: 9 }),
  ],
  [
    'an Accept parameter',
    { parameters: [{ name: 'Accept', in: 'header', type: 'string' }] },
    { Accept: 'a/b' },
    { headers: { accept: 'a/b' } },
  ],
];
const definitions = {
  Pet: { discriminator: 'kind', properties: { kind: TEXT } },
  Cat: { allOf: [{ $ref: '#/definitions/Pet' }, { properties: { lives: INTEGER } }] },
};

let tenant: Tenant;
let api: MockServer;
let received: Received | undefined;

beforeAll(async () => {
  tenant = await newTenant();
  api = await mockServer((request, response) => {
    void buffer(request).then((bytes) => {
      const { method = '', url = '', headers } = request;
      const text = bytes.toString('latin1').replace(/berth-[\w-]{36}/g, 'B');
      received = { method, url: url.replace(/^\/\w+/, ''), headers, body: text.replaceAll('\r\n', '|') };
      response.end();
    });
  });
});

beforeEach(() => {
  received = undefined;
});

afterAll(() => api[Symbol.asyncDispose]());

describe.each([
  ['v3-0', { openapi: '3.0.3', components: { schemas } }, V3_0],
  ['v3-2', { openapi: '3.2.0' }, V3_2],
  ['v2', { swagger: '2.0', definitions }, V2],
])('%s', (slug, top, cases) => {
  let server: Endpoint;

  beforeAll(async () => {
    const paths = cases.map(([, { method = 'post', path = '', ...operation }], index) => {
      const item = { [String(method)]: { operationId: `case${index}`, ...operation } };
      return [`/case${index}${String(path)}`, method === 'LINK' ? { additionalOperations: item } : item];
    });
    const openapi = { document: { ...top, paths: Object.fromEntries(paths) }, base_url: api.url };
    const deployed = await tenant.api('POST', '/servers', { slug, openapi });
    if (deployed.status !== 201) throw new Error(JSON.stringify(deployed.body));
    server = new Endpoint(deployed.body.url, tenant.token);
  });

  const all = cases.map(([name, , input, expected], index) => ({
    name,
    input,
    expected,
    tool: `case${index}`,
  }));

  test.each(all.filter(({ expected }) => typeof expected !== 'string'))(
    '$name',
    async ({ tool, input, expected }) => {
      await server.text(tool, input);
      expect(received).toMatchObject(expected);
      expect(received?.headers).not.toHaveProperty('berth-method');
    },
  );

  test.each(all.filter(({ expected }) => typeof expected === 'string'))(
    'refused: $name',
    async ({ tool, input, expected }) => {
      expect(textOf(await server.call(tool, input))).toContain(expected);
      expect(received).toBeUndefined();
    },
  );
});
