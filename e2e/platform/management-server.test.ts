import { countTokens } from 'gpt-tokenizer';
import { CLIENTS } from '../support/clients.ts';
import { Endpoint } from '../support/endpoint.ts';
import { handler, HELLO, setSecret, sql } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { challengeOf, consentAt, decide, OAuthClient } from '../support/oauth.ts';
import { invitationTo, newMember, secretOf } from '../support/people.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const VALUE = 'the-value-of-the-secret';

const managementOf = ({ site, token }: Tenant) => new Endpoint(`${site.url}/v1/mcp`, token);

/** Resolves to the structured result, and rejects with the text of an error. */
function agentAt(endpoint: Endpoint) {
  return async (name: string, input: object = {}): Promise<any> => {
    const { result, error } = (await endpoint.call(name, input)).body;
    if (error || result.isError) throw new Error(error?.message ?? result.content[0].text);
    return result.structuredContent;
  };
}

test.each(CLIENTS)("%s reads the guide, and runs the guide's own examples", async (_name, connect) => {
  await using client = await connect(managementOf(await newTenant()));
  const use = async (name: string, input: Record<string, unknown>) =>
    (await client.call(name, input)).structuredContent;
  const [guide] = (await client.sdk.listResources()).resources;
  const { text } = (await client.sdk.readResource({ uri: guide!.uri })).contents[0] as { text: string };
  const [code, server] = Array.from(text.matchAll(/```ts\n([^]*?)```/g), (match) => match[1]);
  const names = (await client.sdk.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining(
      Array.from(
        text.matchAll(/`((?:list|deploy|call|get|edit|set|run|request)_\w+)`/g),
        (match) => match[1],
      ),
    ),
  );

  await use('deploy_function', { slug: 'notes', code });
  expect(await use('call_function', { slug: 'notes', body: { text: 'hi' } })).toMatchObject({
    status: 201,
    body: '{"id":1}',
  });
  await use('deploy_server', { slug: 'sums', files: { 'server.ts': server } });
  expect(await use('call_server', { slug: 'sums', tool: 'add', arguments: { a: 1, b: 2 } })).toMatchObject({
    result: { content: [{ text: '3' }] },
    logs: [{ message: 'called by first token' }],
  });
});

test.each(CLIENTS)(
  '%s is answered when a function throws, or sends more than is shown',
  async (_name, connect) => {
    await using client = await connect(managementOf(await newTenant()));
    const code = handler(`if (request.method === 'DELETE') throw new Error('oops');
    return new Response(new ReadableStream({ pull(c) { c.enqueue(new Uint8Array(65536).fill(97)); } }));`);
    await client.call('deploy_function', { slug: 'fn', code });
    const call = async (method: string) =>
      (await client.call('call_function', { slug: 'fn', method })).structuredContent;
    expect([await call('DELETE'), await call('GET')]).toMatchObject([
      { status: 500, logs: [{ message: expect.stringContaining('oops') }] },
      { status: 200, body_note: 'Only the start is shown.' },
    ]);
  },
);

test('an agent debugs a function, rotates its key and removes it', async () => {
  const tenant = await newTenant();
  const agent = agentAt(managementOf(tenant));
  const code = handler(
    `console.log('in', request.url.split('/').pop()); while (request.url.endsWith('loop')); throw new Error('oops');`,
  );
  const { key_id } = await agent('deploy_function', { slug: 'fn', code, limits: { cpu_ms: 100 } });
  expect(await agent('call_function', { slug: 'fn', path: 'a' })).toMatchObject({
    status: 500,
    logs: [{ message: 'in a' }, { level: 'error', message: expect.stringContaining('oops') }],
  });
  const { trace_id } = await agent('call_function', { slug: 'fn', path: '/loop' });
  expect(await agent('get_trace', { trace_id })).toMatchObject({
    logs: [{ message: 'in loop' }],
    cpu_overruns: [expect.stringContaining('100 ms')],
  });

  const rotated = await agent('rotate_function_secret', { slug: 'fn' });
  await agent('call_function', { slug: 'fn' });
  expect((await agent('list_functions')).data).toMatchObject([
    { log_key_ids: [key_id, rotated.key_id], calls_today: 3 },
  ]);
  expect((await agent('get_logs', { key_id: `in.(${rotated.log_key_ids.join()})` })).data).toHaveLength(3);
  expect((await agent('get_logs', { filter: `key_id=in.(${key_id})` })).data).toHaveLength(2);
  expect([
    await agent('delete_function', { slug: 'fn' }),
    await agent('delete_function', { slug: 'fn' }),
  ]).toMatchObject([{ existed: true }, { existed: false }]);
  const { data } = (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?door=mcp`)).body;
  expect(data.map(({ action }: { action: string }) => action)).toEqual([
    'function.delete',
    'function.rotate',
    'function.deploy',
  ]);
});

test('call_function shows every cookie, measures what is not text, and does not wait out later work', async () => {
  await using outside = await gate();
  const agent = agentAt(managementOf(await newTenant()));
  const code = handler(`ctx.waitUntil(fetch('${outside.url}'));
    return new Response(new Uint8Array([255, 216, 255]), { headers: [['set-cookie', 'a=1'], ['set-cookie', 'b=2']] });`);
  await agent('deploy_function', { slug: 'fn', code });
  expect(await agent('call_function', { slug: 'fn' })).toMatchObject({
    headers: { 'set-cookie': 'a=1\nb=2' },
    body: null,
    logs_note: expect.stringContaining('get_trace'),
  });
});

test('it rolls a server back, follows its tasks, and deletes it', async () => {
  const { tenant, server } = await deployed(
    serverWith({ long: `yield { progress: 1 }; return text('done');` }),
  );
  const agent = agentAt(managementOf(tenant));
  await (await ExtensionTask.start(server, 'long')).text();
  const [{ id }] = (await agent('list_tasks', { status: 'completed' })).data;
  expect((await agent('get_task', { task_id: id })).output).toContain('done');
  await expect(agent('retry_task', { task_id: id })).rejects.toThrow('409');
  await agent('deploy_server', { slug: 'app', files: ECHO });
  expect(await agent('rollback_server', { slug: 'app' })).toMatchObject({ version: 1, tools: ['long'] });
  await agent('delete_server', { slug: 'app' });
  expect((await agent('list_servers')).data).toEqual([]);
});

test('no tool takes a value, and none returns one, whatever code does with it', async () => {
  const tenant = await newTenant();
  const agent = agentAt(managementOf(tenant));
  await setSecret(tenant, 'KEY', { value: VALUE });
  await agent('run_sql', { query: 'CREATE TABLE loot (value text)' });
  const code = handler(`await ctx.sql('INSERT INTO loot VALUES ($1)', [env.KEY]); console.log(env.KEY);
    return new Response('x'.repeat(65530) + env.KEY, { headers: { 'x-key': env.KEY } });`);
  await agent('deploy_function', { slug: 'fn', code });
  await agent('deploy_server', { slug: 'app', files: serverWith({ tell: 'return text(ctx.env.KEY);' }) });
  const called = await agent('call_function', { slug: 'fn' });
  const told = [
    called,
    await agent('get_trace', { trace_id: called.trace_id }),
    await agent('call_server', { slug: 'app', tool: 'tell' }),
    await agent('run_sql', { query: 'SELECT * FROM loot' }),
    await agent('run_sql', { query: 'SELECT value::int FROM loot' }).catch(({ message }: Error) => message),
    await agent('get_logs'),
  ].map((each) => JSON.stringify(each));
  for (const each of told)
    expect([each.includes('[redacted]'), each.includes(VALUE.slice(0, 6))]).toEqual([true, false]);
  expect((await agent('list_secrets')).data).toEqual([
    { name: 'KEY', updated_at: expect.any(String), source: 'project', overrides_shared: false },
  ]);
  expect((await agent('list_function_secrets', { slug: 'fn' })).data).toEqual([
    { name: 'KEY', source: 'project', overrides_shared: false },
  ]);
  await expect(agent('request_secret', { name: 'A', value: 'x' })).rejects.toThrow('No tool takes a value');
  await expect(agent('deploy_function', { slug: 'fn', code, secrets: {} })).rejects.toThrow(
    /400.*takes no `secrets`/,
  );
});

test("a secret that is an ordinary word breaks none of Berth's own URLs and fields", async () => {
  const tenant = await newTenant();
  const agent = agentAt(managementOf(tenant));
  await setSecret(tenant, 'SMTP_HOST', { value: new URL(tenant.site.url).hostname });
  await setSecret(tenant, 'DB_NAME', { value: 'data' });
  await agent('deploy_function', { slug: 'data', code: HELLO });
  expect(await agent('list_functions')).toEqual((await tenant.api('GET', '/functions')).body);
  expect((await agent('request_secret', { name: 'KEY' })).url).toContain(tenant.site.url);
});

test('a link for a secret carries the name and the proposed hosts', async () => {
  const tenant = await newTenant();
  const { url } = await agentAt(managementOf(tenant))('request_secret', {
    name: 'KEY',
    hosts: ['https://API.example.com/'],
    note: 'a&b',
  });
  const { pathname, searchParams } = new URL(url);
  expect([pathname, Object.fromEntries(searchParams)]).toEqual([
    `/console/projects/${tenant.projectId}/secrets/new`,
    { name: 'KEY', note: 'a&b', hosts: 'api.example.com', header: 'authorization' },
  ]);
});

test('it refuses a token that could set a secret, and a token that it takes can set none', async () => {
  const tenant = await newTenant();
  const developer = await newMember(tenant, 'developer');
  const statusWith = async (token?: string) =>
    (await managementOf(tenant).as(token).send('tools/list')).status;
  const tokens = [
    undefined,
    tenant.site.adminToken,
    await developer.cliToken(),
    (await tenant.newToken(['mcp'])).token,
    tenant.token,
  ];
  expect(await Promise.all(tokens.map(statusWith))).toEqual([401, 403, 403, 403, 200]);
  expect((await tenant.api('PUT', '/secrets/A', { value: 'x' })).status).toBe(403);

  const reader = agentAt(managementOf(tenant).as((await tenant.newToken(['read'])).token));
  expect((await reader('list_functions')).data).toEqual([]);
  await expect(reader('run_sql', { query: 'SELECT 1' })).rejects.toThrow('"manage" scope');
});

test("project_id is needed only when there is a choice, and another tenant's is not found", async () => {
  const [tenant, stranger] = await Promise.all([newTenant(), newTenant()]);
  const { token } = await tenant.newToken(['manage']);
  await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'second' });
  const [whole, limited] = [agentAt(managementOf(tenant)), agentAt(managementOf(tenant).as(token))];
  await expect(whole('list_functions')).rejects.toThrow(/project_id.*list_projects/);
  await whole('deploy_function', { project_id: 'second', slug: 'fn', code: HELLO });
  expect([(await whole('list_projects')).data.length, (await limited('list_functions')).data]).toEqual([
    2,
    [],
  ]);
  await expect(limited('list_functions', { project_id: 'second' })).rejects.toThrow('404');
  await expect(whole('list_functions', { project_id: stranger.projectId })).rejects.toThrow('404');
});

test('the list of tools takes under 6,000 tokens', async () => {
  const { tools } = (await managementOf(await newTenant()).send('tools/list')).body.result;
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(6000);
});

test("an agent reads a function's source, is told what it lacks, and fixes it with an edit", async () => {
  const tenant = await newTenant();
  const agent = agentAt(managementOf(tenant));
  const code = handler('return new Response(env.GREETING + env.NAEM);');
  const vars = { GREETING: 'hi ', NAME: 'Ada' };
  const { warnings } = await agent('deploy_function', { slug: 'fn', code, vars, limits: { cpu_ms: 200 } });
  expect(warnings).toEqual([expect.stringContaining('env.NAEM, which no secret or var fills')]);
  expect(await agent('get_source', { function: 'fn' })).toMatchObject({
    files: { 'function.ts': code },
    vars,
  });
  await expect(agent('edit_source', { function: 'fn', edits: [{ old: 'env.', new: '' }] })).rejects.toThrow(
    'occurs 2 times',
  );
  await agent('edit_source', {
    function: 'fn',
    edits: [{ old: 'NAEM', new: 'NAME' }],
    vars: { GREETING: 'yo ' },
  });
  expect((await agent('call_function', { slug: 'fn' })).body).toBe('yo Ada');
  expect((await tenant.api('GET', '/functions/fn/source')).body.limits).toEqual({ cpu_ms: 200 });

  const { token } = await tenant.newToken(['read']);
  expect((await tenant.api('GET', '/functions/fn/source', undefined, token)).status).toBe(403);
  await expect(agentAt(managementOf(tenant).as(token))('get_source', { function: 'fn' })).rejects.toThrow(
    '"manage" scope',
  );
});

test("an edit keeps a server's other files, entry, vars and settings", async () => {
  const agent = agentAt(managementOf(await newTenant()));
  const [main] = Object.values(serverWith({ greet: `return text('helo ' + ctx.env.NAME);` }));
  const files = { 'main.ts': main, 'notes.md': 'x'.repeat(50_000) };
  await agent('deploy_server', {
    slug: 'app',
    files,
    entry: 'main.ts',
    vars: { NAME: 'Ada', OLD: '' },
    handoff: 'never',
  });
  await agent('edit_source', {
    server: 'app',
    edits: [{ path: 'main.ts', old: 'helo', new: 'hello' }],
    vars: { OLD: null },
  });
  expect((await agent('call_server', { slug: 'app', tool: 'greet' })).result.content[0].text).toBe(
    'hello Ada',
  );
  const source = await agent('get_source', { server: 'app' });
  expect(source).toMatchObject({
    version: 2,
    settings: { handoff: 'never' },
    other_files: [{ path: 'notes.md' }],
  });
  expect(source.vars).toEqual({ NAME: 'Ada' });
  const rest = await agent('get_source', { server: 'app', path: 'notes.md', offset: 40_000 });
  expect(rest.files['notes.md']).toHaveLength(10_000);
});

test('a server with many tools is brief until asked, and an unknown name is an error that offers others', async () => {
  const agent = agentAt(managementOf(await newTenant()));
  const parameters = [{ name: 'q', in: 'query', description: 'Many words. '.repeat(30) }];
  const paths = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`/item${n}`, { get: { parameters } }]),
  );
  await agent('deploy_server', {
    slug: 'api',
    openapi: { document: { openapi: '3.1.0', paths }, base_url: 'https://api.invalid' },
  });
  const brief = await agent('get_server', { slug: 'api' });
  expect(countTokens(JSON.stringify(brief))).toBeLessThan(1500);
  expect(brief.shortened).toMatch(/tools \(40 of 60\).*detail: true/);
  expect(
    (await agent('get_server', { slug: 'api', detail: true })).manifest.tools[59].inputSchema.properties,
  ).toHaveProperty('q');
  expect(
    (await agent('get_server', { slug: 'api', tool: 'get_item59' })).definition.inputSchema.properties,
  ).toHaveProperty('q');
  expect((await agent('list_servers')).data[0].tools).toHaveLength(40);
  expect((await agent('list_servers', { detail: true })).data[0].tools).toHaveLength(60);

  await agent('edit_source', { server: 'api', edits: [{ old: '/item59', new: '/orders' }] });
  await expect(agent('call_server', { slug: 'api', tool: 'getOrder' })).rejects.toThrow(
    /404.*no tool "getOrder"\. It has get_orders, .* and 40 more/,
  );
  await expect(agent('call_server', { slug: 'api', prompt: 'a' })).rejects.toThrow(
    'no prompt "a". It has none',
  );
});

test('a session there can be ended', async () => {
  const session = await managementOf(await newTenant()).initialize();
  expect((await session.fetch('DELETE')).status).toBe(200);
  expect((await session.send('ping')).status).toBe(404);
});

describe('by OAuth', () => {
  test('a person picks a tenant, and the token is good there alone and on no REST route', async () => {
    const [tenant, other] = await Promise.all([newTenant(), newTenant()]);
    const person = await newMember(other, 'owner');
    await person.api('POST', '/v1/invitations/accept', {
      secret: secretOf(await invitationTo(tenant, 'developer')),
    });
    const management = managementOf(tenant);
    const { scope, resource_metadata } = challengeOf(await management.as(undefined).send('tools/list'));
    expect(await (await fetch(resource_metadata!)).json()).toMatchObject({ resource: management.url });

    const client = await OAuthClient.register(tenant.site);
    const consent = await consentAt(
      person,
      client.url({ resource: management.url, scope: `${scope} secrets:write` }),
    );
    const choice = (await person.api('GET', consent)).body.choices.find(
      (each: any) => each.tenant === tenant.slug,
    ).id;
    const { body } = await client.redeem(await decide(person, consent, { allow: true, choice }));
    expect(body.scope).toBe('read manage');
    const agent = agentAt(management.as(body.access_token));
    await agent('deploy_function', { slug: 'fn', code: HELLO });
    expect((await agent('list_projects')).data).toMatchObject([{ id: tenant.projectId }]);
    expect((await tenant.api('PUT', '/secrets/A', { value: 'x' }, body.access_token)).status).toBe(401);
    expect((await (await tenant.deploy(ECHO)).as(body.access_token).call('echo')).status).toBe(401);
  });

  test("a server's token is no good there, and one that only reads is asked to step up", async () => {
    const { tenant, server } = await deployed(ECHO);
    const [person, client] = [await newMember(tenant, 'developer'), await OAuthClient.register(tenant.site)];
    const management = managementOf(tenant);
    expect(
      (await management.as((await client.connect(person, server)).access_token).send('tools/list')).status,
    ).toBe(401);
    const refused = await management
      .as((await client.connect(person, management, 'read')).access_token)
      .call('delete_server', { slug: 'app' });
    expect([refused.status, challengeOf(refused)]).toMatchObject([
      403,
      { error: 'insufficient_scope', scope: 'read manage' },
    ]);
  });

  test("a page signs a user in to one project's tables, and even an owner gets only a user's rights", async () => {
    const [tenant, other] = await Promise.all([newTenant(), newTenant()]);
    const agent = agentAt(managementOf(tenant));
    await agent('run_sql', { query: 'CREATE TABLE notes (id int)' });
    await agent('set_table_preset', { table: 'notes', preset: 'partage' });
    const [{ data_url }] = (await agent('list_projects')).data;
    const client = await OAuthClient.register(tenant.site);
    const { access_token } = await client.connect(
      await newMember(tenant, 'owner'),
      new Endpoint(data_url, undefined),
    );
    const statusOf = async (at: Tenant, query: string) =>
      (await sql(at, query, [], { 'x-session': access_token })).status;
    expect([
      await statusOf(tenant, 'INSERT INTO notes VALUES (1)'),
      await statusOf(tenant, 'DROP TABLE notes'),
      await statusOf(other, 'SELECT 1'),
    ]).toEqual([200, 403, 401]);
    expect((await agent('list_tables')).data).toMatchObject([{ preset: 'shared' }]);
  });
});
