import { type IncomingMessage, request as send } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { CLIENTS } from '../support/clients.ts';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { type MockServer, mockServer } from '../support/mock-server.ts';
import { accepting, ERAS } from '../support/sdk-clients.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

// The remote server is another tenant's, behind a proxy that can hide what only Berth's lists say.
describe.each([
  ['shows', 'berth/task-required'],
  ['does not show', 'other/mark'],
])('a remote server of 2026-07-28 whose list %s that its tools require a task', (_shows, mark) => {
  let owner: Tenant;
  let proxy: MockServer;
  let server: Endpoint;
  beforeAll(async () => {
    owner = await newTenant();
    const remote = await owner.deploy(
      serverWith({
        'sail @TaskRequired()': `return text('sailed');`,
        'book @TaskRequired()': `return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`,
        'sink @TaskRequired()': `throw new Error('It sank.');`,
        'drift @TaskRequired()': `yield { progress: 1, message: 'adrift' }; await sleep(30_000);`,
      }),
    );
    proxy = await mockServer((request, response) => {
      const { host: _host, ...given } = request.headers;
      const headers = { ...given, accept: 'application/json', authorization: `Bearer ${owner.token}` };
      const passOn = async (answer: IncomingMessage) => {
        const body = (await text(answer)).replaceAll('berth/task-required', mark);
        response.writeHead(answer.statusCode!, { 'content-type': 'application/json' }).end(body);
      };
      request.pipe(send(remote.url, { method: request.method, headers }, (answer) => void passOn(answer)));
    });
    const tenant = await newTenant();
    const { body } = await tenant.api('POST', '/servers', { slug: 'app', remote: { url: proxy.url } });
    server = new Endpoint(body.url, tenant.token);
  });
  afterAll(() => proxy[Symbol.asyncDispose]());

  test.each(CLIENTS)('gives %s the result', async (_name, connect) => {
    await using client = await connect(server);
    expect((await client.call('sail')).content[0].text).toBe('sailed');
  });

  test('is not listed as requiring one here', async () => {
    expect(JSON.stringify((await server.send('tools/list')).body)).not.toContain('task-required');
  });

  test.each(ERAS)('puts its questions to a client of %s', async (_era, connect) => {
    await using client = await connect(server, { elicitation: accepting({ name: 'Ada' }) });
    expect(await client.text('book')).toBe('Ada');
  });

  test("gives a task's failure with its cause", async () => {
    expect(textOf(await server.call('sink'))).toContain('It sank.');
  });

  test("reports a task's progress, and cancels it with the call", async () => {
    await using client = await CLIENTS[0]![1](server);
    const controller = new AbortController();
    const onprogress = ({ message }: { message?: string }) =>
      message?.includes('adrift') && controller.abort();
    await expect(client.call('drift', {}, { signal: controller.signal, onprogress })).rejects.toThrow(
      /abort/,
    );
    await eventually(async () =>
      expect((await owner.api('GET', '/tasks?status=cancelled')).body.data).toMatchObject([
        { tool: 'drift' },
      ]),
    );
  });
});
