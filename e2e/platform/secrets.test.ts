import { eventually } from '@berth/db/testing';
import { deployFunction, handler, HELLO, setSecret, SHOW_ENV } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { newMember } from '../support/people.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const VALUE = 'hunter2/"very" secret+value';
const TELL_TALE = 'hunter2';
const READS = serverWith({ read: 'return text(ctx.env[input.name]);' });

const listOf = async (tenant: Tenant, path = '/secrets') => (await tenant.api('GET', path)).body.data;
const asOperator = (tenant: Tenant, method: string, path: string, body?: object) =>
  tenant.api(method, path, body, tenant.site.adminToken);

test("code deployed earlier reads each change at its next call, and the project's secret wins", async () => {
  const { tenant, server } = await deployed(READS, { vars: { KEY: 'var' } });
  const fn = await deployFunction(tenant, SHOW_ENV, { vars: { KEY: 'var' } });
  const seen: string[][] = [];
  const look = async () =>
    seen.push([await server.text('read', { name: 'KEY' }), (await fn.call()).body.KEY]);
  await look();
  await setSecret(tenant, 'KEY', { value: 'shared' }, true);
  await look();
  await setSecret(tenant, 'KEY', { value: 'own' });
  await look();
  await asOperator(tenant, 'DELETE', '/secrets/KEY');
  await look();
  expect(seen).toEqual(['var', 'shared', 'own', 'shared'].map((value) => [value, value]));
  expect((await (await deployFunction(await newTenant(), SHOW_ENV)).call()).body.KEY).toBeUndefined();
});

test('the list says where each comes from and why one is withheld, and only a person gets digests', async () => {
  const tenant = await newTenant();
  await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'other' });
  await setSecret(tenant, 'BOTH', { value: 'a' }, true);
  await setSecret(tenant, 'BOTH', { value: VALUE });
  await setSecret(tenant, 'ELSEWHERE', { value: VALUE, projects: ['other'] }, true);
  await setSecret(tenant, 'SHARED', { value: VALUE, note: 'For mail' }, true);
  const updated_at = expect.any(String);
  expect(await listOf(tenant)).toEqual([
    { name: 'BOTH', updated_at, source: 'project', overrides_shared: true },
    {
      name: 'ELSEWHERE',
      updated_at,
      source: 'shared',
      note: null,
      available: false,
      reason: expect.stringContaining('other projects'),
    },
    { name: 'SHARED', updated_at, source: 'shared', note: 'For mail', available: true },
  ]);
  const { data } = (
    await (await newMember(tenant, 'viewer')).api('GET', `/v1/projects/${tenant.projectId}/secrets`)
  ).body;
  expect([data[0].digest, data[2].digest]).toEqual([expect.stringMatching(/^\w{12}$/), data[0].digest]);
  expect(Object.keys((await (await deployFunction(tenant, SHOW_ENV)).call()).body).toSorted()).toEqual([
    'BERTH_SECRET_KEY',
    'BERTH_URL',
    'BOTH',
    'SHARED',
  ]);
});

test("a function's worker says what it holds, with what only a draining sandbox still has", async () => {
  const tenant = await newTenant();
  await using outside = await gate();
  await setSecret(tenant, 'OLD', { value: 'a' });
  await setSecret(tenant, 'SHARED', { value: 'a' }, true);
  const fn = await deployFunction(tenant, handler(`return fetch('${outside.url}');`), {
    vars: { PLAIN: '1' },
  });
  const held = async () =>
    (await listOf(tenant, '/functions/fn/secrets')).map(({ name, source }: any) => `${name} ${source}`);
  expect(await held()).toEqual(['OLD project', 'SHARED shared']);
  const call = fn.call();
  await outside.reached();
  await asOperator(tenant, 'DELETE', '/secrets/OLD');
  expect(await held()).toEqual(['OLD residue', 'SHARED shared']);
  outside.open();
  expect((await call).status).toBe(200);
  await eventually(async () => expect(await held()).toEqual(['SHARED shared']));
});

test('vars and both kinds of secret share one limit, whichever comes last', async () => {
  const tenant = await newTenant();
  const vars = (length: number) => ({
    vars: Object.fromEntries(Array.from({ length }, (_, index) => [`V${index}`, '\0\\u0000'])),
  });
  await setSecret(tenant, 'OWN', { value: 'a' });
  await setSecret(tenant, 'SHARED', { value: 'a' }, true);
  await expect(deployFunction(tenant, HELLO, vars(125))).rejects.toThrow(
    /413.*125 vars, 1 project secrets and 1 shared secrets/,
  );
  await deployFunction(tenant, HELLO, vars(124));
  await expect(setSecret(tenant, 'MORE', { value: 'a' }, true)).rejects.toThrow(
    /413.*124 vars, 1 project secrets and 2 shared/,
  );
  await setSecret(tenant, 'OWN', { value: 'replaced' });
  expect(await listOf(tenant)).toHaveLength(2);
});

test.each([
  ['BERTH_X', { value: VALUE }, 'is reserved'],
  [`A=${TELL_TALE}`, { value: VALUE }, 'letters, digits and underscores'],
  ['A', { value: VALUE, header: 'x-key' }, 'need `hosts`'],
  ['A', { value: VALUE, hosts: ['a.example/path'] }, 'hosts[0]: must be a host'],
  ['A', { value: `${VALUE}\n`, hosts: ['a.example'] }, 'line break'],
])('the secret %s as %j is refused, and not repeated', async (name, secret, reason) => {
  const { status, body } = await asOperator(await newTenant(), 'PUT', `/secrets/${name}`, secret);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(reason)]);
  expect(JSON.stringify(body)).not.toContain(TELL_TALE);
});

describe('a value is scrubbed', () => {
  const LEAK = `const key = process.env.KEY; console.log(key, { a: JSON.stringify(key) }, btoa('user:' + key));
    await fetch('http://127.0.0.1:1/' + encodeURIComponent(key)).catch(() => {});`;

  /** What is left of the value in the records and the audit log, once it has been hidden `times` times. */
  const remainsIn = (tenant: Tenant, records: () => Promise<unknown>, times: number) =>
    eventually(async () => {
      const all = JSON.stringify([await records(), await listOf(tenant, `/v1/tenants/${tenant.id}/audit`)]);
      expect(all.split('[redacted]').length).toBeGreaterThan(times);
      return [TELL_TALE, btoa(`user:${VALUE}`).slice(8, 24)].filter((telling) => all.includes(telling));
    });

  test("from a function's trace and logs, though its caller gets what it returns", async () => {
    const tenant = await newTenant();
    await setSecret(tenant, 'KEY', { value: VALUE });
    const fn = await deployFunction(
      tenant,
      handler(`${LEAK} return Response.json([key, await request.text()]);`),
    );
    const answer = await fn.call(`/${encodeURIComponent(VALUE)}`, { method: 'POST', body: VALUE });
    expect(answer.body).toEqual([VALUE, VALUE]);
    expect(
      await remainsIn(tenant, async () => [await tenant.traceOf(answer), await listOf(tenant, '/logs')], 10),
    ).toEqual([]);
  });

  test("from a server's errors, traces and tasks, also once it has been replaced", async () => {
    await using outside = await gate();
    const { tenant, server } = await deployed(
      serverWith({
        fail: 'throw new Error(`bad key ${ctx.env.KEY}`);',
        long: `${LEAK.replace('\n', '')} yield { progress: 1, message: key }; await fetch(input.url); return text(key);`,
      }),
    );
    await setSecret(tenant, 'KEY', { value: VALUE });
    const failed = await server.call('fail', { given: VALUE });
    await ExtensionTask.start(server, 'long', { url: outside.url });
    await outside.reached();
    await setSecret(tenant, 'KEY', { value: 'another value' });
    outside.open();
    const task = await newestTask(tenant, 'completed');
    const ofTask = () => tenant.api('GET', `/traces/${task.trace_id}`);
    expect(
      await remainsIn(
        tenant,
        async () => [failed.body, await tenant.traceOf(failed), task, await ofTask()],
        10,
      ),
    ).toEqual([]);
  });

  test('from the reason that a deploy failed', async () => {
    const tenant = await newTenant();
    await setSecret(tenant, 'KEY', { value: VALUE });
    const code = 'console.log(process.env.KEY); throw new Error(process.env.KEY);';
    expect(
      await remainsIn(
        tenant,
        async () => (await tenant.api('POST', '/functions', { slug: 'a', code })).body,
        2,
      ),
    ).toEqual([]);
  });
});

test("a project can keep unsealed secrets from agents' code, and an agent cannot undo that", async () => {
  const tenant = await newTenant();
  await setSecret(tenant, 'PLAIN', { value: VALUE }, true);
  await setSecret(tenant, 'SEALED', { value: VALUE, hosts: ['api.example.com'] });
  const byAgent = await deployFunction(tenant, SHOW_ENV);
  const byPerson = (await asOperator(tenant, 'POST', '/functions', { slug: 'own', code: SHOW_ENV })).body;
  expect((await byAgent.call()).body.PLAIN).toBe(VALUE);
  await asOperator(tenant, 'PATCH', '', { agents_sealed_only: true });

  expect(Object.keys((await byAgent.call()).body).filter((name) => !name.startsWith('BERTH'))).toEqual([
    'SEALED',
  ]);
  expect(await (await fetch(byPerson.path_url)).json()).toMatchObject({ PLAIN: VALUE });
  expect((await deployFunction(tenant, SHOW_ENV)).warnings).toEqual([
    expect.stringContaining('does not get PLAIN'),
  ]);
  const availableTo = async (token?: string) =>
    (await tenant.api('GET', '/secrets', undefined, token)).body.data.map(
      (each: any) => each.available ?? true,
    );
  expect([await availableTo(), await availableTo(tenant.site.adminToken)]).toEqual([
    [false, true],
    [true, true],
  ]);
  expect((await tenant.api('PATCH', '', { agents_sealed_only: false })).status).toBe(403);
  const escape = await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'new' });
  expect(escape.body.agents_sealed_only).toBe(true);
});
