import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { connectedTenant, userIn, USES_TOKEN } from '../support/connected.ts';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { setPolicy } from '../support/groups.ts';
import { mockServer } from '../support/mock-server.ts';
import { answerFor, connectAs, outsideService, setConnection } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { deployProbe } from '../support/process-servers.ts';
import { ECHO } from '../support/sources.ts';
import { declaring, ExtensionTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

const OPENS_URLS = { elicitation: { url: {} } };
const codeOf = ({ body }: any) => body.result?._meta?.['berth/error'];

describe('with several callers', () => {
  let all: Awaited<ReturnType<typeof connectedTenant>>;
  beforeAll(async () => void (all = await connectedTenant()));
  afterAll(() => all[Symbol.asyncDispose]());

  test("each one's own credential goes out, and the server sees only a placeholder", async () => {
    const { service, tenant, server, ada } = all;
    const [bob, ci] = [await all.join('bob'), await tenant.newToken(['mcp'])];
    await tenant.api(
      'PUT',
      `/connections/tracker/callers/${ci.id}`,
      { value: 'key-of-ci' },
      tenant.site.adminToken,
    );
    const callers = Object.entries({ ada: ada.at, bob: bob.at, ci: server.as(ci.token) });
    const answers = await Promise.all(
      Array.from({ length: 30 }, (_, n) => callers[n % 3]!).map(([from, at]) => at.text('whoami', { from })),
    );
    expect(new Set(service.state.seen)).toEqual(new Set(['ada ada', 'bob bob', 'ci ci']));
    expect(userIn(await (await ExtensionTask.start(bob.at, 'slow')).text())).toBe('bob');

    const shown = JSON.stringify([
      answers,
      await ada.at.text('env'),
      (await tenant.api('GET', '/connections')).body,
    ]);
    expect(
      [...service.issued(), 'key-of-ci', service.oauth.client_secret].filter((value) =>
        shown.includes(value),
      ),
    ).toEqual([]);
  });

  test('one who has not connected can list, and gets a link that only they can use', async () => {
    const { person, at } = await all.join();
    expect((await at.send('tools/list')).body.result.tools).not.toHaveLength(0);
    const answer = await at.call('whoami');
    expect(codeOf(answer)).toBe('connection_required');
    const link = `/console/connect/${all.id}?for=${person.me.id}`;
    expect(textOf(answer)).toContain(link);
    expect(
      (await all.ada.person.api('GET', link.replace('/console/connect', '/v1/me/connections'))).status,
    ).toBe(403);
    const url = await answerFor(person, all.id, 'eve');
    expect((await all.ada.person.api('POST', '/v1/me/connections/finish', { url })).status).toBe(403);
    expect(
      (await (await newMember(await newTenant(), 'owner')).api('GET', `/v1/me/connections/${all.id}`)).status,
    ).toBe(404);
    expect(await all.server.text('whoami')).toContain('berth connections set-token tracker');
  });

  test('a client that opens URLs is asked to, and its next call waits for the person', async () => {
    const { person, at } = await all.join();
    const { inputRequests } = (await at.call('whoami', {}, declaring(OPENS_URLS))).body.result;
    const [[key, question]] = Object.entries<any>(inputRequests) as [[string, any]];
    expect(question.params).toMatchObject({ mode: 'url', url: expect.stringContaining('/console/connect/') });
    const answering = (action: string) =>
      at.send('tools/call', { name: 'whoami', inputResponses: { [key]: { action } } }, declaring(OPENS_URLS));
    expect(codeOf(await answering('decline'))).toBe('connection_required');
    const waiting = answering('accept');
    await connectAs(person, all.id, 'cy');
    expect(userIn(textOf(await waiting))).toBe('cy');
  });

  test("a member that is not connected leaves the rest of a composed server working, and its calls' traces are private", async () => {
    const { tenant, ada } = all;
    await tenant.deploy(ECHO, { slug: 'plain' });
    const both = await tenant.deploy(undefined as never, {
      slug: 'both',
      compose: { servers: ['app', 'plain'] },
    });
    expect(await both.text('plain_echo', { text: 'works' })).toBe('works');
    expect(codeOf(await both.call('app_whoami'))).toBe('connection_required');
    const answer = await both.as(ada.token).call('app_whoami', { body: 'a-private-note' });
    expect(userIn(textOf(answer))).toBe('ada');
    await eventually(async () => expect((await tenant.traceOf(answer)).spans.length).toBeGreaterThan(3));
    expect(JSON.stringify(await tenant.traceOf(answer))).not.toMatch(/a-private-note|\\"user\\"/);
    expect((await ada.person.api('GET', `/v1/me/connections/${all.id}`)).body.servers).toEqual([
      'app',
      'both',
    ]);
  });

  test('only its caller can retry a task', async () => {
    const { id } = await ExtensionTask.start(all.ada.at, 'slow', { path: '/stream' });
    await all.tenant.api('POST', `/tasks/${id}/cancel`);
    const retry = (token?: string) => all.tenant.api('POST', `/tasks/${id}/retry`, {}, token);
    await eventually(async () => expect((await retry()).body.detail).toContain('only they can retry it'));
    expect((await retry(all.ada.token)).body.retry_of).toBe(id);
  });

  test("a task's progress and steps are not shown to the project, nor found by a search", async () => {
    const task = await ExtensionTask.start(all.ada.at, 'slow', { note: 'my-diary' });
    await task.text();
    const { body } = await all.tenant.api('GET', `/tasks/${task.id}`);
    expect(body.steps).toEqual(['Step 1']);
    expect(body.progress).toEqual({ progress: 1 });
    expect((await all.tenant.api('GET', '/tasks?text=my-diary')).body.data).toEqual([]);
  });

  test("only a person can download what a process kept for them, and a rollback keeps to each one's account", async () => {
    const { tenant, ada } = all;
    await deployProbe(tenant, { slug: 'files' });
    const env = { TOKEN: { connection: 'tracker' } };
    await (await deployProbe(tenant, { slug: 'files', env })).as(ada.token).run('return 1');
    const [{ id }] = (await ada.person.api('GET', '/v1/me/volumes')).body.data;
    const download = (token: string) =>
      tenant.api('GET', `/servers/files/volumes/${id}/archive`, undefined, token);
    expect((await download(tenant.site.adminToken)).status).toBe(403);
    expect((await download(ada.token)).status).toBe(200);
    expect((await tenant.api('POST', '/servers/files/rollback', {})).body.detail).toContain(
      "no longer use each caller's own account at tracker",
    );
    await tenant.api('POST', '/servers/files/rollback', { allow_wider_access: true });
    expect((await tenant.api('DELETE', '/servers/files/versions/2')).status).toBe(204);
    expect((await download(tenant.site.adminToken)).status).toBe(403);
  });

  test('a deploy reports a connection that is gained or lost', async () => {
    const changesWith = async (env: object) =>
      (await all.tenant.tryDeploy(USES_TOKEN, { env, dry_run: true })).body.report.changes;
    await setConnection(all.tenant, 'wiki', { type: 'key', hosts: all.service.hosts });
    expect(await changesWith({ TOKEN: { connection: 'wiki' } })).toMatchObject([
      { breaking: true, message: "The server `app` now needs each caller's own account at `wiki`" },
      { breaking: true, message: "The server `app` no longer uses each caller's own account at `tracker`" },
    ]);
  });

  test('a deploy that forgets its connection is refused, and one that says so ends it', async () => {
    expect((await all.tenant.tryDeploy(USES_TOKEN)).body).toMatchObject({
      code: 'wider_access',
      detail: expect.stringContaining('--connection TOKEN=tracker'),
    });
    expect((await all.tenant.tryDeploy(USES_TOKEN, { env: {}, dry_run: true })).status).toBe(200);
  });

  test('a server with a connection cannot share its sandbox', async () => {
    const { body } = await all.tenant.tryDeploy(USES_TOKEN, {
      slug: 'other',
      state: 'shared',
      env: { TOKEN: { connection: 'tracker' } },
    });
    expect(body.detail).toContain('runs once for each caller');
  });
});

test('fifty calls share one refresh, before the token ends and after a 401; then the person is asked', async () => {
  await using all = await connectedTenant();
  const { service, ada } = all;
  const fifty = async () =>
    new Set(
      (await Promise.all(Array.from({ length: 50 }, () => ada.at.text('whoami', { body: 'sent' })))).map(
        userIn,
      ),
    );
  service.state.refreshMs = 100;
  service.state.lifetime = 0.5;
  await connectAs(ada.person, all.id, 'ada');
  service.state.lifetime = 3600;
  await sleep(450);
  expect(await fifty()).toEqual(new Set(['ada']));
  expect(service.state.refreshes).toBe(1);

  service.revokeAccess();
  expect(await fifty()).toEqual(new Set(['ada']));
  expect(service.state.refreshes).toBe(2);
  expect(new Set(service.state.seen)).toEqual(new Set(['ada sent']));

  service.revokeAccess();
  service.state.isDown = true;
  expect(await ada.at.text('whoami')).toContain('The API said 401');
  service.state.isDown = false;
  expect(userIn(await ada.at.text('whoami'))).toBe('ada');

  service.state.banned.add('ada');
  expect(codeOf(await ada.at.call('whoami'))).toBe('connection_required');
  expect(service.state.refreshes).toBe(4);
  expect((await ada.person.api('GET', '/v1/me/connections')).body.data).toMatchObject([
    { status: 'expired' },
  ]);
});

test('disconnecting, a change of hosts, recording and removal each stop the credential', async () => {
  await using all = await connectedTenant();
  await using elsewhere = await mockServer();
  const { service, tenant, ada, id } = all;
  const asOperator = (method: string, path: string, body?: object) =>
    tenant.api(method, path, body, tenant.site.adminToken);
  const streaming = ada.at.call('whoami', { path: '/stream' });
  await eventually(() => expect(service.state.seen).toHaveLength(1));
  await ada.person.api('DELETE', `/v1/me/connections/${id}`);
  expect(codeOf(await streaming)).toBe('connection_required');

  await connectAs(ada.person, id, 'ada');
  await setConnection(tenant, 'tracker', { ...service.oauth, client_secret: undefined, help: 'Only words' });
  expect(userIn(await ada.at.text('whoami'))).toBe('ada');
  const begun = await answerFor(ada.person, id, 'ada');
  await setConnection(tenant, 'tracker', {
    ...service.oauth,
    hosts: [...service.hosts, new URL(elsewhere.url).host],
  });
  expect(codeOf(await ada.at.call('whoami'))).toBe('connection_required');
  expect((await ada.person.api('POST', '/v1/me/connections/finish', { url: begun })).status).toBe(409);

  await connectAs(ada.person, id, 'ada');
  await asOperator('PUT', '/recording', { capture_connected: true });
  expect(codeOf(await ada.at.call('whoami'))).toBe('connection_required');
  await ada.person.api('PUT', `/v1/me/connections/${id}`, {});
  const answer = await ada.at.call('whoami', { body: 'now-recorded' });
  expect(JSON.stringify(await tenant.traceOf(answer))).toContain('now-recorded');

  await asOperator('DELETE', `/v1/tenants/${tenant.id}/members/${ada.person.me.id}`);
  expect((await tenant.api('GET', '/connections')).body.data).toMatchObject([{ people: 0 }]);
});

test("a remote server is found by discovery, read with the deployer's account, and shows nobody else their resources", async () => {
  await using service = await outsideService();
  const tenant = await newTenant();
  const [ada, bob] = await Promise.all([newMember(tenant, 'developer'), newMember(tenant, 'user')]);
  const deploy = () =>
    ada.api('POST', `/v1/projects/${tenant.projectId}/servers`, {
      slug: 'tracker',
      remote: { url: `${service.url}/mcp`, oauth: true },
    });
  const { code, detail } = (await deploy()).body;
  expect(code).toBe('connection_required');
  const id = /connect\/(\w+)/.exec(detail)![1]!;
  await connectAs(ada, id, 'ada');
  const { url } = (await deploy()).body;
  const server = new Endpoint(url, await bob.cliToken());
  const listed = async () => (await server.send('resources/list')).body.result.resources;
  expect(await listed()).toEqual([]);
  expect(JSON.stringify((await tenant.api('GET', '/servers/tracker')).body)).not.toContain('diary://');
  await connectAs(bob, id, 'bob');
  expect(await server.text('whoami')).toBe('bob');
  expect(await listed()).toMatchObject([{ uri: 'diary://bob' }]);

  const failure = async () => (await tenant.api('GET', '/servers/tracker')).body.failure;
  const asAda = server.as(await ada.cliToken());
  service.state.banned.add('bob');
  expect(codeOf(await server.call('whoami'))).toBe('connection_required');
  expect(await failure()).toBeUndefined();
  service.state.broken.add('ada');
  expect(await asAda.text('whoami')).toContain('The diary of ada');
  await eventually(async () => expect((await failure()).message).toContain('HTTP 500'));
  expect((await failure()).message).not.toContain('diary');
  expect((await tenant.api('GET', '/servers/tracker/remote')).body.change).toBeNull();
});

test('an OpenAPI server takes a key that each person pastes', async () => {
  await using service = await outsideService();
  const tenant = await newTenant();
  const id = await setConnection(tenant, 'tracker', { type: 'key', hosts: service.hosts });
  const document = {
    openapi: '3.1.0',
    info: { title: 'T', version: '1' },
    servers: [{ url: service.url }],
    paths: { '/whoami': { get: { operationId: 'whoami' } } },
  };
  const openapi = { document, credentials: { bearer: { connection: 'tracker' } } };
  const { url, warnings } = (await tenant.api('POST', '/servers', { slug: 'api', openapi })).body;
  expect(warnings).toEqual([]);
  const ada = await newMember(tenant, 'user');
  const offered = async () => (await ada.api('GET', '/v1/me/connections')).body.data;
  await setPolicy(tenant, { allow: {} }, 'api');
  expect(await offered()).toEqual([]);
  await setPolicy(tenant, {}, 'api');
  expect(await offered()).toMatchObject([{ id }]);
  await ada.api('PUT', `/v1/me/connections/${id}`, { value: ' key-of-ada\n' });
  const server = new Endpoint(url, await ada.cliToken());
  expect(await server.text('whoami')).toContain('"ada"');
  service.state.banned.add('ada');
  expect(codeOf(await server.call('whoami'))).toBe('connection_required');
});
