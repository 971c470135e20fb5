import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { eventsOf } from '../support/http.ts';
import { mockServer } from '../support/mock-server.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed, newTenant } from '../support/tenant.ts';

// The first step always works. The second throws while the outside world answers 500.
const TWO_STEPS =
  `const first = await ctx.step('first', () => visit(input.url + '/first')); yield { progress: 1 };
  await ctx.step('second', () => visit(input.url + '/second')); yield { progress: 2 }; return text(first);`.replace(
    '\n',
    '',
  );
const SERVER = serverWith(
  {
    held: `try { yield { progress: 1 }; await fetch(input.url, { signal: ctx.signal }); return text('held'); } finally { if (ctx.signal.aborted) await fetch(input.url + '/finally'); }`,
    plain: TWO_STEPS,
    'retried @Retry({ attempts: 2 })': TWO_STEPS,
    'idempotent @IsIdempotent()': TWO_STEPS,
    'large @LongRunning()': `for (const name of ['a', 'b']) await ctx.step(name, () => 'x'.repeat(5_000_000)); return text('');`,
    'nul @LongRunning()': `await ctx.progress({ progress: 1, message: input.text }); return text(await ctx.step(input.text, () => input.text));`,
  },
  `const visit = async (url: string) => { const response = await fetch(url); if (!response.ok) throw new Error('It is down'); return response.text(); };`,
);
const pathsOf = ({ requests }: { requests: { url?: string }[] }) => requests.map(({ url }) => url);

/** Fails the second step so many times. */
const flaky = (failures: number) =>
  mockServer(({ url }, response) =>
    response.writeHead(url === '/second' && failures-- > 0 ? 500 : 200).end('kept'),
  );

test('@Retry goes on after an exception from the last step, and progress does not go back', async () => {
  await using outside = await flaky(1);
  const { server, tenant } = await deployed(SERVER);
  const answer = await server.call('retried', { url: outside.url }, { meta: { progressToken: 1 } });
  expect([...answer.events.slice(0, -1).map(({ params }) => params.progress), textOf(answer)]).toEqual([
    1,
    2,
    'kept',
  ]);
  expect(pathsOf(outside)).toEqual(['/first', '/second', '/second']);
  expect(await newestTask(tenant, 'completed')).toMatchObject({ attempt: 2, steps: ['first', 'second'] });
});

test.each([
  ['retried', 2],
  ['idempotent', 1],
  ['plain', 1],
])('the %s tool, if it keeps throwing, is run %i times', async (tool, attempts) => {
  await using outside = await flaky(9);
  const { server, tenant } = await deployed(SERVER);
  expect(await server.text(tool, { url: outside.url })).toBe('Error: It is down');
  expect((await newestTask(tenant, 'failed')).attempt).toBe(attempts);
});

test("a task's text may hold anything, and its steps only so much", async () => {
  const { server } = await deployed(SERVER);
  const text = "a\0'b\ud800";
  expect(await server.text('nul', { text })).toBe(text);
  expect(await server.text('large')).toContain('8 MB in all (task_state_bytes)');
});

describe('an idempotency key', () => {
  const KEY = { headers: { 'idempotency-key': 'order-1' } };

  test('makes one task of calls that race, come late, or come back after closing', async () => {
    await using outside = await gate();
    const { server, tenant } = await deployed(SERVER);
    const input = { url: outside.url, a: 1 };
    const racing = [1, 2, 3].map(() => server.call('held', input, KEY));
    const leaving = eventsOf(
      await server.open(
        'tools/call',
        { name: 'held', arguments: input },
        { ...KEY, meta: { progressToken: 1 } },
      ),
    );
    await leaving.next();
    await leaving.return(undefined);
    const joined = await ExtensionTask.start(
      server,
      'held',
      { a: 1, url: outside.url },
      { 'berth/idempotency-key': 'order-1' },
    );
    outside.open();
    const late = await joined
      .text()
      .then(async () =>
        (await server.initialize()).send('tools/call', { name: 'held', arguments: input }, KEY),
      );
    expect([...(await Promise.all(racing)), late].map(textOf)).toEqual(Array(4).fill('held'));
    expect([outside.requests.length, (await tenant.api('GET', '/tasks')).body.data.length]).toEqual([1, 1]);
  });

  test("is a conflict with other arguments, and is another caller's to use freely", async () => {
    await using outside = await mockServer();
    const { server, tenant } = await deployed(SERVER);
    await server.call('held', { url: outside.url }, KEY);
    const conflict = await server.call('held', { url: `${outside.url}/other` }, KEY);
    expect([conflict.status, conflict.body.error.data.code]).toEqual([409, 'conflict']);
    await server.as((await tenant.newToken(['mcp'])).token).call('held', { url: outside.url }, KEY);
    expect(pathsOf(outside)).toEqual(['/', '/']);
  });
});

describe('the routes', () => {
  test("show a task without its secrets, and cancel it down to its handler's finally", async () => {
    await using outside = await gate();
    const { server, tenant } = await deployed(SERVER);
    const call = server.call('held', { url: outside.url, password: 'hunter2' });
    await outside.reached();
    const task = await newestTask(tenant, 'running');
    expect(task).toMatchObject({
      server: 'app',
      version: 1,
      tool: 'held',
      attempt: 1,
      input: expect.not.stringContaining('hunter2'),
    });

    const viewer = (await tenant.newToken(['read'])).token;
    expect((await tenant.api('POST', `/tasks/${task.id}/cancel`, undefined, viewer)).status).toBe(403);
    expect((await (await newTenant()).api('POST', `/tasks/${task.id}/cancel`)).status).toBe(404);
    expect((await tenant.api('POST', `/tasks/${task.id}/retry`)).status).toBe(409);
    expect((await tenant.api('POST', `/tasks/${task.id}/cancel`)).body.status).toBe('cancelled');
    expect((await call).body.result._meta['berth/error']).toBe('cancelled');
    await eventually(() => expect(pathsOf(outside)).toEqual(['/', '/finally']));
    expect((await tenant.api('GET', `/v1/tenants/${tenant.id}/audit`)).body.data[0]).toMatchObject({
      action: 'task.cancel',
      target: `task:${task.id}`,
    });
  });

  test("redact a step's name", async () => {
    const { server, tenant } = await deployed(SERVER);
    await server.call('nul', { text: `use ${server.token}` });
    expect((await newestTask(tenant, 'completed')).steps).toEqual([
      expect.not.stringContaining(server.token!),
    ]);
  });

  test('retry a task from its last step on its own version, or afresh on the live one', async () => {
    await using outside = await flaky(2);
    const { server, tenant } = await deployed(SERVER);
    await server.call('plain', { url: outside.url });
    const { id, trace_id } = await newestTask(tenant, 'failed');
    await tenant.deploy(serverWith({ 'plain @LongRunning()': `return text('new');` }));
    const race = await Promise.all([1, 2, 3].map(() => tenant.api('POST', `/tasks/${id}/retry`)));
    expect(race.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409, 409]);
    const retry = await newestTask(tenant, 'failed');
    expect(retry).toMatchObject({ retry_of: id, version: 1 });
    expect(pathsOf(outside)).toEqual(['/first', '/second', '/second']);
    expect((await tenant.api('GET', `/tasks/${id}`)).body.retried_as).toBe(retry.id);
    const again = await tenant.api('POST', `/tasks/${id}/retry`, { version: 'live' });
    expect(again.body.detail).toContain(`already been retried, as ${retry.id}`);
    await tenant.api('POST', `/tasks/${retry.id}/retry`, { version: 'live' });
    expect(await newestTask(tenant, 'completed')).toMatchObject({
      version: 2,
      steps: [],
      output: expect.stringContaining('new'),
    });
    expect((await tenant.api('GET', `/traces/${trace_id}`)).body).toMatchObject({ status: 'ok', version: 2 });

    const page = (await tenant.api('GET', '/tasks?limit=2')).body;
    expect((await tenant.api('GET', `/tasks?cursor=${page.next_cursor}`)).body).toMatchObject({
      data: [{ id }],
      next_cursor: null,
    });
    expect((await tenant.api('GET', '/tasks?status=failed&server=app')).body.data).toMatchObject([
      { id: retry.id },
      { id },
    ]);
  });

  test('find tasks by tool, caller, time and text, but not by what is hidden', async () => {
    const { server, tenant } = await deployed(
      serverWith({
        'pack @LongRunning()': `return text('Packed');`,
        'ship @LongRunning()': `return text(input.password);`,
      }),
    );
    await server.as((await tenant.newToken(['mcp'], { name: 'a_"da' })).token).call('pack', { order: 77123 });
    const { created_at, caller_id } = await newestTask(tenant, 'completed');
    await server.call('ship', { password: 'hunter2-hunter2', city: 'Tromsø' });
    const list = async (query: Record<string, string>) =>
      (await tenant.api('GET', `/tasks?${new URLSearchParams(query).toString()}`)).body;
    const found = async (query: Record<string, string>) =>
      (await list(query)).data.map(({ tool }: { tool: string }) => tool).join();
    const cases: [Record<string, string>, string][] = [
      [{ tool: 'pack' }, 'pack'],
      [{ caller: 'a_"da' }, 'pack'],
      [{ caller: caller_id }, 'pack'],
      [{ caller: 'a%' }, ''],
      [{ since: created_at }, 'ship,pack'],
      [{ until: created_at }, ''],
      [{ text: '"order": 77123' }, 'pack'],
      [{ text: 'PACKED' }, 'pack'],
      [{ text: 'TROMSØ' }, 'ship'],
      [{ text: 'tromsø', tool: 'pack' }, ''],
      [{ text: 'hunter2' }, ''],
      [{ text: 'content', cursor: (await list({ text: 'content', limit: '1' })).next_cursor }, 'pack'],
    ];
    for (const [query, tools] of cases) expect([query, await found(query)]).toEqual([query, tools]);

    await tenant.api('PUT', '/recording', { capture_payloads: false });
    expect(await found({ text: '77123' })).toBe('');
    await server.call('pack', { order: 88456 });
    await tenant.api('PUT', '/recording', { capture_payloads: true });
    expect(await found({ text: '88456' })).toBe('');
  });
});
