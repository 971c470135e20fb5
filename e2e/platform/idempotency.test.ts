import { Endpoint, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { serverWith } from '../support/sources.ts';
import { accept, declaring, ELICITS, KNOWS_TASKS } from '../support/tasks.ts';
import { deployed } from '../support/tenant.ts';

const CHARGE = `await fetch(input.url); if (input.fails) throw new Error(crypto.randomUUID()); return text(crypto.randomUUID());`;
const SHOP = serverWith({
  charge: CHARGE,
  'export @LongRunning()': CHARGE,
  ask: `await fetch(input.url); return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`,
});
const KEYED = { headers: { 'idempotency-key': 'order-1' } };

test.each([false, true])(
  'a direct call with one key runs once, at the same time and later (it fails: %s)',
  async (fails) => {
    await using bank = await gate();
    const { server } = await deployed(SHOP);
    const charge = () => server.call('charge', { url: bank.url, fails }, KEYED);
    const together = Promise.all([charge(), charge(), charge()]);
    await bank.reached();
    bank.open();
    const answers = [...(await together), await charge()];

    expect(new Set(answers.map(textOf)).size).toBe(1);
    expect(bank.requests).toHaveLength(1);
  },
);

test('closing a keyed call does not cancel it, and its repeat gets the result', async () => {
  await using bank = await gate();
  const { server } = await deployed(SHOP);
  const leaving = new AbortController();
  const first = server.call('charge', { url: bank.url }, { ...KEYED, signal: leaving.signal });
  await bank.reached();
  leaving.abort();
  await expect(first).rejects.toThrow('aborted');
  const repeat = server.call('charge', { url: bank.url }, KEYED);
  bank.open();

  expect((await repeat).body.result.isError).toBeUndefined();
  expect(bank.requests).toHaveLength(1);
});

test('a key is one call through a composed server and at its member, and after the tool has become long', async () => {
  await using bank = await mockServer();
  const { tenant, server } = await deployed(SHOP);
  const all = await tenant.api('POST', '/servers', { slug: 'all', compose: { servers: [{ slug: 'app' }] } });
  const composed = new Endpoint(all.body.url, tenant.token);
  const input = { url: bank.url };
  const answers = [
    await composed.call('app_charge', input, KEYED),
    await server.call('charge', input, KEYED),
  ];
  await tenant.deploy(SHOP, { long_running: ['charge'] });
  answers.push(await composed.call('app_charge', input, KEYED));

  expect(new Set(answers.map(textOf)).size).toBe(1);
  expect(bank.requests).toHaveLength(1);
});

test('a key with other arguments or another tool is a conflict, and another caller has keys of its own', async () => {
  await using bank = await mockServer();
  const { tenant, server } = await deployed(SHOP);
  const first = await server.call('charge', { url: bank.url }, KEYED);
  expect((await server.call('charge', { url: bank.url, more: 1 }, KEYED)).status).toBe(409);
  expect((await server.call('export', { url: bank.url }, KEYED)).status).toBe(409);

  const other = server.as((await tenant.newToken(['mcp'])).token);
  expect(textOf(await other.call('charge', { url: bank.url }, KEYED))).not.toBe(textOf(first));
});

test('a keyed call that asks a question shows it to a repeat, and takes one answer', async () => {
  await using bank = await mockServer();
  const { server } = await deployed(SHOP);
  const ask = async (more = {}) =>
    (
      await server.send(
        'tools/call',
        { name: 'ask', arguments: { url: bank.url }, ...more },
        { ...KEYED, ...declaring(ELICITS) },
      )
    ).body.result;
  await ask();
  const { inputRequests, requestState } = await ask();
  const answer = (name: string) =>
    ask({ requestState, inputResponses: { [Object.keys(inputRequests)[0]!]: accept({ name }) } });

  expect((await answer('Ada')).content[0].text).toBe('Ada');
  expect((await answer('Bob')).content[0].text).toBe('Ada');
  expect(bank.requests).toHaveLength(1);
});

test.each(['charge', 'export'])(
  "an anonymous caller's key for %s holds within a session, and matches nothing without one",
  async (name) => {
    await using bank = await mockServer();
    const server = (await deployed(SHOP, { auth: 'none' })).server.as(undefined);
    const params = { name, arguments: { url: bank.url } };
    const [session, stranger] = [await server.initialize(), await server.initialize()];
    const texts = [];
    for (const client of [session, session, stranger, server, server])
      texts.push(textOf(await client.send('tools/call', params, KEYED)));

    expect(texts[1]).toBe(texts[0]);
    expect(new Set(texts).size).toBe(4);
    expect(bank.requests).toHaveLength(4);
  },
);

describe('an anonymous caller without a session', () => {
  const IGNORED = 'berth/key-ignored';

  test.each(['charge', 'export'])(
    'runs %s once for each UUID, also through a composed server',
    async (name) => {
      await using bank = await mockServer();
      const { tenant, server } = await deployed(SHOP, { auth: 'none' });
      const compose = { servers: [{ slug: 'app', prefix: '' }] };
      const composed = await tenant.deploy(undefined as never, { slug: 'all', compose, auth: 'none' });
      const [mine, theirs] = [crypto.randomUUID(), crypto.randomUUID()];
      const call = (at: Endpoint, key: string, url = bank.url) =>
        at.as(undefined).call(name, { url }, { headers: { 'idempotency-key': key } });
      const first = await call(server, mine);

      expect(first.body.result._meta[IGNORED]).toBeUndefined();
      expect(textOf(await call(server, mine))).toBe(textOf(first));
      expect(textOf(await call(composed, mine))).toBe(textOf(first));
      expect(textOf(await call(server, theirs))).not.toBe(textOf(first));
      expect((await call(server, mine, `${bank.url}/other`)).status).toBe(409);
      expect(bank.requests).toHaveLength(2);
    },
  );

  test('is told that a key which a stranger could choose is not used', async () => {
    await using bank = await mockServer();
    const { tenant, server } = await deployed(SHOP, { auth: 'none' });
    const [stranger, input] = [server.as(undefined), { url: bank.url }];
    const nil = { 'berth/idempotency-key': '00000000-0000-0000-0000-000000000000' };
    const direct = await stranger.call('charge', input, KEYED);
    const task = await stranger.call('export', input, declaring(KNOWS_TASKS, nil));

    expect(direct.body.result._meta[IGNORED]).toContain('random UUID');
    expect(task.body.result).toMatchObject({ resultType: 'task', _meta: { [IGNORED]: expect.any(String) } });
    expect(JSON.stringify(await tenant.traceOf(direct))).toContain('key was not used');
  });
});

test("a task's key outlasts the deletion of its version", async () => {
  await using bank = await mockServer();
  const { tenant, server } = await deployed(SHOP);
  const first = await server.call('export', { url: bank.url }, KEYED);
  await tenant.deploy(SHOP);
  expect((await tenant.api('DELETE', '/servers/app/versions/1')).status).toBe(204);
  expect(textOf(await server.call('export', { url: bank.url }, KEYED))).toBe(textOf(first));
  expect(bank.requests).toHaveLength(1);
});

test("an agent's call_server with one key runs once", async () => {
  await using bank = await mockServer();
  const { tenant } = await deployed(SHOP);
  const agent = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
  const call = () =>
    agent.call('call_server', { slug: 'app', tool: 'charge', arguments: { url: bank.url } }, KEYED);
  await call();
  expect((await call()).body.result.isError).toBeUndefined();
  expect(bank.requests).toHaveLength(1);
});
