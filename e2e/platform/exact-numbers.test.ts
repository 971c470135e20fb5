import { text as bodyOf } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { BIG, big, exactRemote } from '../support/exact-numbers.ts';
import { deployFunction, handler } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { notesServer } from '../support/notes-server.ts';
import { serverWith } from '../support/sources.ts';
import { accept, declaring, ELICITS, ExtensionTask, KNOWS_TASKS } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const DECIMAL = '0.12345678901234567890123';
const INPUT = { id: big, more: [JSON.rawJSON(DECIMAL)] };
const ECHOED = `"structuredContent":{"id":${BIG},"more":[${DECIMAL}]}`;
const textIn = async (response: Promise<Response>) => (await response).text();

describe('through a remote server, numbers are exact', () => {
  let remote: Awaited<ReturnType<typeof exactRemote>>;
  let tenant: Tenant;
  let server: Endpoint;
  beforeAll(async () => {
    remote = await exactRemote();
    ({ tenant, server } = await deployed(undefined as never, remote.settings));
  });
  afterAll(() => remote[Symbol.asyncDispose]());

  test.each(['echo', 'slow_echo'])('in the arguments and the result of %s, in both eras', async (name) => {
    const params = { name, arguments: INPUT };
    expect(await textIn(server.open('tools/call', params))).toContain(ECHOED);
    expect(await textIn((await server.initialize()).open('tools/call', params))).toContain(ECHOED);
  });

  test('in a schema', async () => {
    expect(await textIn(server.open('tools/list'))).toContain(`"enum":[${BIG}]`);
  });

  test('in a stored task', async () => {
    const task = await ExtensionTask.start(server, 'slow_echo', INPUT);
    await task.text();
    const options = { ...declaring(KNOWS_TASKS), headers: { 'mcp-name': task.id } };
    expect(await textIn(server.open('tasks/get', { taskId: task.id }, options))).toContain(ECHOED);
    expect(JSON.stringify((await tenant.api('GET', `/tasks/${task.id}`)).body.input)).toContain(BIG);
  });

  test('in a trace', async () => {
    const answer = await server.call('echo', INPUT);
    await eventually(async () => expect(JSON.stringify(await tenant.traceOf(answer))).toContain(BIG));
    expect(JSON.stringify(await tenant.traceOf(answer))).not.toContain('1234567890123456800');
  });

  test('behind a composed server that is searched', async () => {
    const compose = { servers: ['app'], mode: 'search' };
    const composed = await tenant.deploy(undefined as never, { slug: 'all', compose });
    const params = { name: 'call_tool', arguments: { name: 'app_echo', arguments: INPUT } };
    expect(await textIn(composed.open('tools/call', params))).toContain(ECHOED);
  });

  test("in the inspector's route and in the management server", async () => {
    const call = { method: 'tools/call', params: { name: 'echo', arguments: INPUT } };
    const inspector = new Endpoint(
      `${tenant.site.url}/v1/projects/${tenant.projectId}/servers/app/calls`,
      tenant.token,
    );
    expect(await textIn(inspector.fetch('POST', call))).toContain(ECHOED);
    const management = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
    const input = { slug: 'app', tool: 'echo', arguments: INPUT };
    expect(await textIn(management.open('tools/call', { name: 'call_server', arguments: input }))).toContain(
      ECHOED,
    );
  });
});

test('an OpenAPI request has the digits that were given, as a number or as a string', async () => {
  const requests: string[] = [];
  await using api = await mockServer((request, response) => {
    void bodyOf(request).then((body) => {
      requests.push(`${request.url} ${body}`);
      response.writeHead(200, { 'content-type': 'application/json' }).end(`{"id":${BIG}}`);
    });
  });
  const document = `
openapi: 3.0.3
info: { title: Orders, version: '1' }
components: { schemas: { Id: { type: integer, format: int64 } } }
paths:
  /orders/{id}:
    post:
      operationId: merge
      parameters:
        - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
        - { name: shop, in: query, schema: { type: integer, enum: [${BIG}] } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                others: { type: array, uniqueItems: true, items: { $ref: '#/components/schemas/Id' } }
                code: { type: string }
      responses: { '200': { description: Merged } }`;
  const { server } = await deployed(undefined as never, { openapi: { document, base_url: api.url } });
  const next = '1234567890123456790';
  expect(
    await server.text('merge', { id: big, shop: big, others: [big, JSON.rawJSON(next), 7], code: BIG }),
  ).toBe(`{"id":${BIG}}`);
  await server.text('merge', { id: BIG, shop: BIG, others: [BIG, next, '7'], code: BIG });
  const expected = `/orders/${BIG}?shop=${BIG} {"others":[${BIG},${next},7],"code":"${BIG}"}`;
  expect(requests).toEqual([expected, expected]);
  expect(textOf(await server.call('merge', { id: BIG, shop: next }))).toContain(`any of [${BIG}]`);
  expect((await server.call('merge', { id: '12x' })).body.result.isError).toBe(true);
  expect(await textIn(server.open('tools/list'))).toContain(`"enum":[${BIG}]`);
});

describe('JavaScript code is never given a rounded integer', () => {
  const KIT = serverWith({
    echo: 'return text(JSON.stringify(input));',
    'slow @LongRunning()': 'return text(JSON.stringify(input));',
    ask: `return text(JSON.stringify(await ctx.elicit('Which?', z.object({ id: z.number() }))));`,
  });

  test.each([
    ['a kit tool', KIT, 'echo'],
    ['a task', KIT, 'slow'],
    ['an SDK tool', notesServer(), 'note'],
  ])('%s is refused by the name of the argument', async (_what, files, tool) => {
    const { server } = await deployed(files);
    const answer = await server.call(tool, { order: { ids: [1, big] } });
    expect(answer.body.result.isError).toBe(true);
    expect(textOf(answer)).toContain(`order.ids.1: this server is JavaScript, which would round ${BIG}`);
  });

  test('a long fraction, and a large integer that fits, arrive as numbers', async () => {
    const { server } = await deployed(KIT);
    const input = { fraction: JSON.rawJSON(DECIMAL), fits: JSON.rawJSON('1000000000000000000000000') };
    expect(await server.text('echo', input)).toBe('{"fraction":0.12345678901234568,"fits":1e+24}');
  });

  test('an answer to a question is refused too', async () => {
    const { server } = await deployed(KIT);
    const { inputRequests, requestState } = (await server.call('ask', {}, declaring(ELICITS))).body.result;
    const inputResponses = { [Object.keys(inputRequests)[0]!]: accept({ id: big }) };
    const params = { name: 'ask', arguments: {}, inputResponses, requestState };
    expect(textOf(await server.send('tools/call', params, declaring(ELICITS)))).toContain(
      'id: this server is JavaScript',
    );
  });
});

describe("a function's request.json() never rounds an integer", () => {
  const BODY = `{"content":{"ids":[1,${BIG}]}}`;
  let post: (path: string, body: string) => Promise<Response>;
  beforeAll(async () => {
    const code = handler(`const how = new URL(request.url).search;
      if (how === '?text') return new Response(await request.text());
      const copies = { '?clone': () => request.clone(), '?copy': () => new Request(request) };
      return Response.json(await (copies[how]?.() ?? request).json());`);
    const { path_url } = await deployFunction(await newTenant(), code);
    post = (path, body) => fetch(path_url + path, { method: 'POST', body });
  });

  test.each(['', '?clone', '?copy'])('it is refused by name with a 400 %s', async (how) => {
    const response = await post(how, BODY);
    expect(response.status).toBe(400);
    expect(await response.json()).toMatchObject({
      code: 'invalid_request',
      detail: expect.stringContaining(`content.ids.1: this function is JavaScript, which would round ${BIG}`),
    });
  });

  test('the body is whole as text', async () => {
    expect(await textIn(post('?text', BODY))).toBe(BODY);
  });

  test('a long fraction arrives as a number', async () => {
    expect(await textIn(post('', `[${DECIMAL},"${BIG}"]`))).toBe(`[0.12345678901234568,"${BIG}"]`);
  });
});
