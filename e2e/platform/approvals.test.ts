import { eventually } from '@berth/db/testing';
import { CLIENTS } from '../support/clients.ts';
import { type Endpoint, textOf } from '../support/endpoint.ts';
import { asOperator, newGroup } from '../support/groups.ts';
import { OAuthClient } from '../support/oauth.ts';
import { newMember, type Visitor } from '../support/people.ts';
import {
  ask,
  bank,
  codeOf,
  decide,
  newestPending,
  savePolicy,
  toolsAt,
  waitFor,
} from '../support/policies.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

const BIG = {
  tools: ['refund'],
  when: 'args.amount > 100',
  then: 'approve',
  approvers: { groups: ['leads'] },
};
const LARGE = { amount: 500 };

let tenant: Tenant;
let app: Endpoint;
let all: Endpoint;
let lead: Visitor;
let ada: Visitor;
const tokens = { lead: '', ada: '' };

const approval = async (id: string, token?: string) =>
  (await tenant.api('GET', `/approvals/${id}`, undefined, token)).body;
const newCaller = async () => {
  const { id, token } = await tenant.newToken(['mcp']);
  return Object.assign(app.as(token), { id });
};

beforeAll(async () => {
  ({ tenant, server: app } = await deployed(bank()));
  all = await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
  [lead, ada] = [await newMember(tenant, 'user'), await newMember(tenant, 'user')];
  Object.assign(tokens, { lead: await lead.cliToken(), ada: await ada.cliToken() });
  await newGroup(tenant, 'leads', { people: [lead.me.id] });
});
beforeEach(async () => {
  await savePolicy(tenant, { rules: [BIG] });
  await savePolicy(tenant, {}, 'all');
});

test.each(CLIENTS)(
  '%s hears by progress that the call waits, and gets its result',
  async (_name, connect) => {
    await using client = await connect(all);
    await client.sdk.listTools();
    const heard = Promise.withResolvers<string>();
    const result = client.call('app_refund', LARGE, { onprogress: ({ message }) => heard.resolve(message) });
    expect(await heard.promise).toMatch(
      /^Waiting for a person to approve the call: http.*\/console\/approvals\//,
    );
    await decide(tenant, (await newestPending(tenant)).id, 'approve', tokens.lead);
    expect((await result).structuredContent).toEqual({ ran: 'refund' });
  },
);

test('a client with neither progress nor Tasks gets a handle that fits the output schema', async () => {
  await using client = await CLIENTS[0]![1](all);
  expect((await client.sdk.listTools()).tools.at(-1)?.name).toBe('wait_for_task');
  const { task_id } = (await client.call('app_refund', LARGE)).structuredContent.pending_task;
  await decide(tenant, task_id, 'deny', tokens.lead, { reason: 'Too much.' });
  expect((await client.call('wait_for_task', { task_id })).content[0].text).toContain(
    'Their reason: Too much.',
  );
});

test('both designs of Tasks show that it waits, and cancelling ends the approval', async () => {
  const task = await ExtensionTask.start(app, 'refund', LARGE);
  expect((await task.reaches('working')).statusMessage).toBe(
    `Waiting for a person to approve the call: ${tenant.site.url}/console/approvals/${tenant.projectId}/${task.id}`,
  );
  await task.send('cancel');
  expect((await approval(task.id)).status).toBe('cancelled');
  expect((await decide(tenant, task.id, 'approve')).status).toBe(409);

  const session = await app.initialize();
  const start = async (amount: number) =>
    (await session.send('tools/call', { name: 'refund', arguments: { amount }, task: {} })).body.result.task;
  const [small, large] = [await start(1), await start(500)];
  expect(large.statusMessage).toContain('Waiting for a person');
  await decide(tenant, large.taskId, 'approve');
  for (const { taskId } of [small, large])
    expect(textOf(await session.send('tasks/result', { taskId }))).toContain('"ran":"refund"');
});

test('what runs is what was shown, on that version, once, and it is audited', async () => {
  const caller = app.as(tokens.ada);
  await caller.call('browse');
  const input = { amount: 500, note: '<b>password</b>' };
  const id = await ask(caller, 'refund', input);
  await eventually(async () =>
    expect(await approval(id, tokens.lead)).toMatchObject({
      caller: ada.me.name,
      arguments: JSON.stringify(input, null, 2),
      is_exact: true,
      can_decide: true,
      recent_calls: [{ server: 'app', tool: 'browse' }],
    }),
  );
  expect((await lead.api('GET', '/v1/me/approvals')).body.data).toMatchObject([{ id }]);
  await tenant.deploy(bank(2));
  const answers = await Promise.all(
    [1, 2, 3].map(() => decide(tenant, id, 'approve', tokens.lead, { reason: 'Fine' })),
  );
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409, 409]);
  expect(JSON.parse(textOf(await waitFor(caller, id)))).toEqual({ ran: 'refund', edition: 1, args: input });
  const { data } = (await asOperator(tenant, 'GET', `/audit?target=approval:${id}`)).body;
  expect(data.map(({ action }: any) => action)).toEqual(['approval.approve', 'approval.request']);
});

test('only an approver who is signed in decides, and the caller only if the rule says so', async () => {
  const id = await ask(app.as(tokens.lead), 'refund', LARGE);
  const developer = await (await newMember(tenant, 'developer')).cliToken();
  const agent = (await (await OAuthClient.register(tenant.site)).connect(lead, app)).access_token;
  const tried = [tenant.token, agent, tokens.ada, developer, tokens.lead].map((token) =>
    decide(tenant, id, 'approve', token),
  );
  expect((await Promise.all(tried)).map(({ status }) => status)).toEqual([403, 401, 404, 403, 403]);

  await savePolicy(tenant, { rules: [{ then: 'approve', approvers: { caller: true } }] });
  for (const token of [tokens.ada, developer])
    expect((await decide(tenant, await ask(app.as(tokens.ada), 'mail'), 'approve', token)).body.status).toBe(
      'approved',
    );
});

test('a call that two policies ask about needs an approver of each', async () => {
  await savePolicy(tenant, { rules: [{ then: 'approve', approvers: { people: [ada.me.id] } }] }, 'all');
  const id = await ask(all, 'app_refund', LARGE);
  expect((await decide(tenant, id, 'approve', tokens.lead)).body.status).toBe('pending');
  expect((await decide(tenant, id, 'approve', tokens.ada)).body.status).toBe('approved');
  expect(textOf(await waitFor(all, id))).toContain('"ran":"refund"');
});

test('a call goes on waiting for the approvers that its rule now names', async () => {
  const id = await ask(app, 'refund', LARGE);
  await savePolicy(tenant, { rules: [{ ...BIG, approvers: { people: [ada.me.id] } }] });
  expect((await decide(tenant, id, 'approve', tokens.lead)).status).toBe(403);
  expect((await decide(tenant, id, 'approve', tokens.ada)).body.status).toBe('approved');
});

test.each<[string, (callerId: string) => Promise<unknown>]>([
  ['its token is revoked', (id) => tenant.api('DELETE', `/tokens/${id}`)],
  ['the server keeps it out', () => savePolicy(tenant, { allow: {}, rules: [BIG] })],
  ['the tool is hidden', () => savePolicy(tenant, { tools: { refund: { hidden: true } } })],
  ['a rule denies it', () => savePolicy(tenant, { rules: [{ then: 'deny' }] })],
  ['an argument is fixed', () => savePolicy(tenant, { tools: { refund: { fixed: { amount: 1 } } } })],
])('approving denies the call if meanwhile %s', async (_what, change) => {
  const caller = await newCaller();
  const id = await ask(caller, 'refund', LARGE);
  await change(caller.id);
  expect((await decide(tenant, id, 'approve')).status).toBe(409);
  expect((await tenant.api('GET', `/tasks/${id}`)).body).toMatchObject({ status: 'failed', attempt: 0 });
});

test.each(['app', 'all'])(
  'a call goes on waiting while "%s", which it came through, is paused',
  async (slug) => {
    const id = await ask(all, 'app_refund', LARGE);
    const steer = (how: string) =>
      tenant.api('POST', `/servers/${slug}/${how}`, undefined, tenant.site.adminToken);
    await steer('pause');
    expect((await decide(tenant, id, 'approve')).body.code).toBe('server_paused');
    await steer('resume');
    expect((await decide(tenant, id, 'approve')).body.status).toBe('approved');
  },
);

test('a retry of a denied call asks again, and a repeat with the same key does not', async () => {
  const keyed = () => app.call('refund', LARGE, { headers: { 'idempotency-key': 'once' } });
  const [first, repeat] = [await keyed(), await keyed()].map(
    ({ body }) => body.result._meta['berth/task-id'],
  );
  expect(repeat).toBe(first);
  await decide(tenant, first, 'deny');
  expect(codeOf(await keyed())).toBe('denied_by_policy');
  const retry = (await tenant.api('POST', `/tasks/${first}/retry`, {})).body;
  expect((await approval(retry.id)).status).toBe('pending');
});

test("each caller's waiting calls are capped, and deleting the server ends them", async () => {
  const spare = await tenant.deploy(bank(), { slug: 'spare' });
  await savePolicy(tenant, { rules: [BIG] }, 'spare');
  const caller = spare.as((await newCaller()).token);
  const answers = await Promise.all(Array.from({ length: 22 }, () => caller.call('refund', LARGE)));
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(2);
  expect(await toolsAt(caller)).toHaveLength(7);
  await tenant.api('DELETE', '/servers/spare');
  expect((await tenant.api('GET', '/approvals?server=spare')).body.data).toEqual([]);
});

test('a tool that its server added as it ran gives a handle that fits its output schema', async () => {
  const growing = bank()['server.ts']!.replace(
    'await server.connect',
    "server.registerTool('grow', {}, () => (add('late', {}, {}), { content: [] })); await server.connect",
  );
  const server = await tenant.deploy({ 'server.ts': growing }, { slug: 'growing' });
  await savePolicy(tenant, { rules: [{ tools: ['late'], then: 'approve' }] }, 'growing');
  await using client = await CLIENTS[0]![1](server);
  await client.call('grow');
  await client.sdk.listTools();
  const { _meta: meta } = await client.call('late', {});
  expect((await approval(meta['berth/task-id'])).status).toBe('pending');
});
