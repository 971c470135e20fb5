import { readFileSync } from 'node:fs';
import { eventually } from '@berth/db/testing';
import * as fc from 'fast-check';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { deployFunction, handler } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { asOperator, newGroup, setPolicy } from '../support/groups.ts';
import { newMember } from '../support/people.ts';
import { ROOT } from '../support/platform.ts';
import { bank, codeOf, savePolicy, toolsAt } from '../support/policies.ts';
import { serverWith } from '../support/sources.ts';
import { declaring, ExtensionTask, KNOWS_TASKS, newestTask } from '../support/tasks.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

let tenant: Tenant;
let app: Endpoint;
let all: Endpoint;
let searched: Endpoint;
let jobs: Endpoint;

const names = async (server: Endpoint) => (await toolsAt(server)).map(({ name }) => name);
const argsOf = async (server: Endpoint, tool: string, input: object) =>
  JSON.parse(await server.text(tool, input)).args;
const newCaller = async (server = app) => server.as((await tenant.newToken(['mcp'])).token);
const deny = (when: string, more = {}) => ({ when, then: 'deny', ...more });

beforeAll(async () => {
  ({ tenant, server: app } = await deployed(bank()));
  jobs = await tenant.deploy(
    serverWith({
      hold: `await fetch(input.url); return text('done');`,
      card: `yield { progress: 1, message: '4111 1111 1111 1111' }; return text('Card 4111 1111 1111 1111');`,
      fail: `yield { progress: 1 }; throw new Error('No.');`,
      echo: `return text(JSON.stringify(input) + ' 4242424242424242');`,
    }),
    { slug: 'jobs' },
  );
  const compose = (slug: string, mode: string) =>
    tenant.deploy(undefined as never, { slug, compose: { servers: ['app', 'jobs'], mode } });
  [all, searched] = [await compose('all', 'list'), await compose('searched', 'search')];
});
afterEach(() => Promise.all(['app', 'all', 'searched', 'jobs'].map((slug) => savePolicy(tenant, {}, slug))));

describe('the shape of tools', () => {
  const SHAPED = {
    tools: {
      drop: { hidden: true },
      query: { name: 'find', description: 'Finds orders', fixed: { database: 'orders' } },
    },
  };

  test('is the same at the server, in a composed server and in search', async () => {
    await savePolicy(tenant, SHAPED);
    expect(await names(app)).toEqual(['find', 'refund', 'browse', 'mail', 'runs']);
    const [find] = await toolsAt(all);
    expect(find).toMatchObject({
      name: 'app_find',
      description: 'Finds orders',
      inputSchema: { required: ['sql'] },
    });
    expect(Object.keys(find.inputSchema.properties)).toEqual(['sql']);
    expect(await searched.text('search_tools', { query: 'drop query' })).not.toMatch(/app_drop|app_query/);
    expect(await searched.text('search_tools', { query: 'orders' })).toContain('app_find');
    const given = { sql: 'x', database: 'salaries', DataBase: 'salaries' };
    expect(await argsOf(app, 'find', given)).toEqual({ sql: 'x', database: 'orders' });
    expect(await argsOf(searched, 'call_tool', { name: 'app_find', arguments: given })).toEqual({
      sql: 'x',
      database: 'orders',
    });
    expect((await app.call('query', given)).body.error.message).toBe('Unknown tool: query');
  });

  test("in a composed server's policy holds when its member renames the tool", async () => {
    await savePolicy(
      tenant,
      { tools: { app_query: { fixed: { sql: 'fixed' } }, app_mail: { hidden: true } } },
      'all',
    );
    await savePolicy(tenant, { tools: { ...SHAPED.tools, mail: { name: 'post' } } });
    expect(await argsOf(all, 'app_find', { sql: 'x' })).toEqual({ sql: 'fixed', database: 'orders' });
    expect(await names(all)).not.toContain('app_post');
    expect((await all.call('app_post')).body.error.message).toBe('Unknown tool: app_post');
  });

  test('offers a tool to its groups only, and keeps such a group from being deleted', async () => {
    const ada = await newMember(tenant, 'user');
    const [group, token] = [await newGroup(tenant, 'Admins', { people: [ada.me.id] }), await ada.cliToken()];
    await savePolicy(tenant, { tools: { drop: { allow: { groups: ['admins'] } } } });
    expect(await names(all.as(token))).toContain('app_drop');
    expect(await app.as(token).text('drop')).toContain('"ran":"drop"');
    expect(await names(all)).not.toContain('app_drop');
    expect((await all.call('app_drop')).body.error.message).toBe('Unknown tool: app_drop');
    expect((await asOperator(tenant, 'DELETE', `/groups/${group}`)).status).toBe(409);
  });

  test('outlives a deploy, whose report says what it names that is gone, and what it does not cover', async () => {
    await savePolicy(tenant, { ...SHAPED, rules: [deny('args.amount > 5', { tools: ['refund'] })] });
    expect((await tenant.tryDeploy(bank(2))).body.report.policy).toEqual([
      'The policy names the tool `drop`, which the server does not have.',
      'The policy fixes `database`, which `query` does not take.',
      'No rule of the policy covers these new tools: `wipe`.',
    ]);
    expect((await tenant.api('POST', '/servers/app/rollback', { version: 1 })).status).toBe(200);
    expect(await names(app)).not.toContain('drop');
  });
});

describe('a rule', () => {
  test('that matches first decides, tells the model why, and is named in the trace', async () => {
    await savePolicy(tenant, {
      rules: [
        { tools: ['refund'], when: 'args.amount * 2 <= 20', then: 'allow' },
        deny('!tool.annotations.readOnlyHint', { name: 'Read only', message: 'Only reading is allowed.' }),
      ],
    });
    expect(await argsOf(app, 'refund', { amount: 10 })).toEqual({ amount: 10 });
    const refused = await all.call('app_refund', { amount: 10.5 });
    expect(codeOf(refused)).toBe('denied_by_policy');
    expect(textOf(refused)).toBe('Error: Only reading is allowed.');
    const [request] = (await tenant.traceOf(refused)).spans;
    expect(request?.attributes).toMatchObject({
      'berth.policy.rule': 'Read only',
      'berth.policy.decision': 'deny',
    });
  });

  test.each([
    [{}, '`amount` is missing'],
    [{ amount: '500' }, '`amount` must be of the type number'],
    [{ amount: 1, Amount: 500 }, '`Amount` must be spelt `amount`'],
  ])('denies %j, which it cannot judge', async (input, why) => {
    await savePolicy(tenant, { rules: [deny('args.amount == 500')] });
    expect(await app.text('refund', input)).toContain(why);
  });

  test.each([
    [
      { rules: [deny('true'), deny('args.a &&\n  arg.b')] },
      'rules[1].when: line 2, column 3: there is no `arg`',
    ],
    [
      { rules: [{ then: 'approve', approvers: { groups: ['nobody'] } }] },
      'rules[0].approvers.groups: there is no group',
    ],
    [{ tools: { query: { name: 'drop' } } }, 'tools.query.name: the server has a tool "drop" already'],
    [{ filters: [{ function: 'none' }] }, 'filters[0].function: this project has no function'],
  ])('is refused when it is saved: %j', async (policy, detail) => {
    expect((await setPolicy(tenant, policy)).body.detail).toContain(detail);
  });

  test('can be tried on the recorded calls first', async () => {
    const server = await tenant.deploy(undefined as never, { slug: 'tried', compose: { servers: ['app'] } });
    const caller = await newCaller(server);
    for (const amount of [1, 50, 60, 500]) await caller.call('app_refund', { amount });
    for (const tool of ['app_mail', 'app_browse', 'app_mail']) await caller.call(tool);
    const draft = {
      tools: { app_browse: { labels: ['untrusted'] } },
      rules: [
        deny('args.amount > 100', { tools: ['app_refund'] }),
        { when: `has(args.amount) ? args.amount > 10 : 'untrusted' in seen`, then: 'approve' },
      ],
    };
    await eventually(async () =>
      expect((await tenant.api('POST', '/servers/tried/policy/try', draft)).body.summary).toBe(
        'This policy would have denied 1 of the last 7, and asked about 3.',
      ),
    );
    expect((await tenant.api('GET', '/servers/tried/policy')).body).toEqual({});
  });
});

test("`seen` has the labels of a caller's own calls at any server, also of one in flight", async () => {
  await savePolicy(tenant, { tools: { hold: { labels: ['untrusted'] } } }, 'jobs');
  await savePolicy(tenant, {
    tools: { query: { labels: ['private'] }, mail: { labels: ['sends'] } },
    rules: [deny(`'sends' in tool.labels && 'private' in seen && 'untrusted' in seen`)],
  });
  const caller = await newCaller();
  await caller.call('query', { database: 'a', sql: 'b' });
  expect(codeOf(await caller.call('mail'))).toBeUndefined();
  await using held = await gate();
  const inFlight = all.as(caller.token).call('jobs_hold', { url: held.url });
  await held.reached();
  expect(codeOf(await caller.call('mail'))).toBe('denied_by_policy');
  expect(codeOf(await (await newCaller()).call('mail'))).toBeUndefined();
  held.open();
  await inFlight;
});

describe('a filter', () => {
  test('masks arguments and results, of tasks too, and no trace keeps what it took out', async () => {
    await deployFunction(tenant, readFileSync(`${ROOT}examples/mask-filter/function.ts`, 'utf8'), {
      slug: 'mask',
    });
    await savePolicy(tenant, { filters: [{ function: 'mask' }] }, 'all');
    const direct = await all.call('jobs_echo', {
      card: '4111-1111-1111-1111',
      n: 1.5,
      long: 'x'.repeat(700_000),
    });
    expect(textOf(direct).replace(/x+/, '')).toBe('{"card":"****1111","n":1.5,"long":""} ****4242');
    const held = await all.call('jobs_card', {}, { meta: { progressToken: 1 } });
    expect(textOf(held)).toBe('Card ****1111');
    const task = await newestTask(tenant, 'completed');
    const kept = [held.events, task, await tenant.traceOf(direct), await tenant.traceOf(held)];
    expect(JSON.stringify(kept)).not.toMatch(/4111.1111|42424242/);
  });

  test('that refuses, fails or answers nonsense refuses the call', async () => {
    const answers = `const { arguments: { note }, stage } = await request.json();
      if (note === 'throws' || (note === 'late' && stage === 'result')) throw new Error('Broken');
      if (note === '500') return new Response('{}', { status: 500 });
      return Response.json({ refuses: { refuse: 'Not that.' }, typo: { refused: 'x' } }[note] ?? {});`;
    await deployFunction(tenant, handler(answers), { slug: 'check' });
    await savePolicy(tenant, { filters: [{ function: 'check', tools: ['refund'] }] });
    const caller = await newCaller();
    const refund = (note: string) => caller.call('refund', { amount: 1, note });
    for (const note of ['refuses', 'throws', '500', 'typo'])
      expect(codeOf(await refund(note))).toBe('denied_by_policy');
    expect(await caller.text('runs')).toBe('');
    expect(textOf(await refund('late'))).toContain('The tool ran, and its result is withheld');
    expect(codeOf(await refund('fine'))).toBeUndefined();
    expect((await tenant.api('DELETE', '/functions/check')).body.detail).toContain('is a filter of "app"');
    expect(codeOf(await refund('fine'))).toBeUndefined();
  });
});

test('an agent can read a policy, tighten it and propose one, and has no way to loosen it', async () => {
  await deployFunction(tenant, handler('return Response.json({});'), { slug: 'pass' });
  const policy = { tools: { drop: { hidden: true } }, filters: [{ function: 'pass' }] };
  await savePolicy(tenant, policy);
  const { token } = await tenant.newToken(['manage']);
  const agent = new Endpoint(`${tenant.site.url}/v1/mcp`, token);
  expect(JSON.parse(await agent.text('get_server', { slug: 'app' })).policy).toEqual(policy);
  await agent.call('propose_policy', { slug: 'app', policy: {} });
  expect((await tenant.api('GET', '/servers/app/policy/proposal')).body.proposal.policy).toEqual({});
  expect(await names(app)).not.toContain('drop');
  expect(await agent.text('delete_server', { slug: 'app' })).toContain('would delete its policy');

  const child = (await tenant.api('POST', '/tokens', { name: 'child', scopes: ['manage'] }, token)).body
    .token;
  expect((await tenant.api('PUT', '/servers/app/policy', {}, child)).status).toBe(403);
  expect((await tenant.api('POST', '/functions', { slug: 'pass', code: handler('') }, token)).status).toBe(
    403,
  );
  expect(
    (await tenant.api('PUT', '/servers/app/policy', { ...policy, rules: [deny('true')] }, token)).status,
  ).toBe(200);
  await savePolicy(tenant, {});
  expect((await tenant.api('GET', '/servers/app/policy/proposal')).body.proposal).toBeNull();
});

describe('a hidden or denied tool', () => {
  const TOOLS = ['browse', 'mail', 'drop'];
  const fates = fc.array(
    fc.constantFrom('open', 'hidden', 'denied', 'others', 'renamed', 'renamed and denied'),
    { minLength: 3, maxLength: 3 },
  );
  const isStopped = (fate = '') => fate !== 'open' && fate !== 'renamed';

  /** A renamed tool takes the name of the next one, if that is free. */
  function policyOf(chosen: string[], prefix: string) {
    const settings = chosen.map((fate, index) => {
      const isFree = chosen[index + 1] === 'hidden';
      const name = prefix + (isFree ? TOOLS[index + 1] : `new_${TOOLS[index]}`);
      return fate.startsWith('renamed')
        ? { name }
        : ({ hidden: { hidden: true }, others: { allow: {} } }[fate] ?? {});
    });
    const denied = TOOLS.filter((_tool, index) => chosen[index]?.endsWith('denied')).map(
      (tool) => prefix + tool,
    );
    return {
      tools: Object.fromEntries(TOOLS.map((tool, index) => [prefix + tool, settings[index]])),
      rules: denied.map((tool) => ({ tools: [tool], then: 'deny' })),
    };
  }

  test('runs by no name, composition or replay, and every other tool does', async () => {
    const spellings = TOOLS.flatMap((tool) => [tool, `new_${tool}`, tool.toUpperCase()]);
    const session = await app.initialize();
    const ranBy = async (call: (name: string) => Promise<unknown>) => {
      await Promise.all(spellings.map(call));
      return [...new Set((await app.text('runs')).split(','))].filter(Boolean).toSorted();
    };
    await app.text('runs');
    await fc.assert(
      fc.asyncProperty(fates, fates, async (own, outer) => {
        const composed = policyOf(
          outer.map((fate) => fate.replace(/^renamed( and )?/, '') || 'open'),
          'app_',
        );
        await savePolicy(tenant, policyOf(own, ''));
        for (const slug of ['all', 'searched']) await savePolicy(tenant, composed, slug);
        const direct = TOOLS.filter((_tool, index) => !isStopped(own[index]));
        const through = direct.filter((tool) => !isStopped(outer[TOOLS.indexOf(tool)]));
        const replay = (name: string) =>
          tenant.api('POST', '/servers/app/calls', {
            method: 'tools/call',
            params: { name },
            replay_of: 'a'.repeat(32),
          });
        expect(await ranBy((name) => app.call(name))).toEqual(direct.toSorted());
        expect(await ranBy((name) => session.send('tools/call', { name }, { id: name }))).toEqual(
          direct.toSorted(),
        );
        expect(await ranBy(replay)).toEqual(direct.toSorted());
        expect(await ranBy((name) => all.call(`app_${name}`))).toEqual(through.toSorted());
        expect(await ranBy((name) => searched.call('call_tool', { name: `app_${name}` }))).toEqual(
          through.toSorted(),
        );
      }),
      { seed: 19, numRuns: 12 },
    );
  });

  test.each([
    ['jobs', { tools: { fail: { hidden: true } } }],
    ['jobs', { tools: { fail: { hidden: true }, echo: { name: 'fail' } } }],
    ['jobs', { tools: { fail: { name: 'other' } }, rules: [{ tools: ['fail'], then: 'deny' }] }],
    ['all', { tools: { jobs_fail: { hidden: true } } }],
    ['all', { rules: [deny(`tool.name == 'jobs_fail'`)] }],
  ])('runs by no retry, once the policy of %s is %j', async (slug, policy) => {
    const { body } = await all.call('jobs_fail', {}, declaring(KNOWS_TASKS));
    await new ExtensionTask(jobs, body.result.taskId).reaches('completed');
    await savePolicy(tenant, policy, slug);
    expect((await tenant.api('POST', `/tasks/${body.result.taskId}/retry`, {})).body.code).toBe(
      'denied_by_policy',
    );
  });
});

test('a trial warns of a tool or a group that a condition misspells', async () => {
  await newGroup(tenant, 'Interns');
  const { body } = await tenant.api('POST', '/servers/app/policy/try', {
    tools: { query: { name: 'find' } },
    rules: [
      deny(`tool.name == 'find' && 'interns' in caller.groups`),
      deny(`tool.name in ['drop', 'dorp'] && 'Interns' in caller.groups`),
    ],
  });
  expect(body.warnings).toEqual([
    'The policy names the tool `find`, which the server does not have. Its own name for it is `query`.',
    'The policy names the tool `dorp`, which the server did not list at its deploy. Check the spelling, unless it adds that tool as it runs.',
    'A rule tests for the group `interns`, and the tenant has none that is spelt so.',
  ]);
});
