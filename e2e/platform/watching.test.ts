import { type Entry, EntryPage, NOT_CAPTURED } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { deployFunction, handler } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const entries = async (tenant: Tenant, query = ''): Promise<Entry[]> =>
  EntryPage.parse((await tenant.api('GET', `/entries?${query}`)).body).data;
const names = async (tenant: Tenant, query?: string) =>
  (await entries(tenant, query)).map(({ name }) => name);
const record = async (tenant: Tenant, recording: object) =>
  expect((await tenant.api('PUT', '/recording', recording)).status).toBe(200);

test('each thing that happens is an entry of its type', async () => {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(
    serverWith({
      busy: `console.warn('careful'); await fetch(input.url); await ctx.sql('SELECT 1'); throw new RangeError('too far');`,
    }),
    { rate_limit: { per_caller_per_minute: 2 } },
  );
  const session = await server.initialize();
  await session.send('tools/call', { name: 'busy', arguments: { url: `${outside.url}/there` } });
  for (let status = 200; status !== 429;) ({ status } = await server.call('other'));

  await eventually(async () => {
    expect(await names(tenant, 'type=mcp')).toEqual(['initialize']);
    expect(
      await names(tenant, `type=tool&session=${(await entries(tenant, 'tool=busy'))[0]?.session}`),
    ).toEqual(['tools/call busy']);
    expect(await entries(tenant, 'type=log')).toMatchObject([{ name: 'careful', server: 'app', version: 1 }]);
    expect(await names(tenant, 'type=exception')).toEqual(['RangeError: too far']);
    expect(await names(tenant, 'type=outbound')).toContain(`GET ${outside.url}/there`);
    expect(await entries(tenant, 'type=sql')).toHaveLength(1);
    expect(await entries(tenant, 'type=refusal')).toMatchObject([{ tool: 'other', tags: ['refused'] }]);
  });
});

test('exceptions of one cause are counted together, from the version they began in, with their line', async () => {
  const THROWS = { find: 'throw new TypeError(`No order ${input.id}`);' };
  const { tenant, server } = await deployed(ECHO);
  await tenant.deploy(serverWith(THROWS));
  await server.call('find', { id: 1 });
  await tenant.deploy(serverWith({ other: `throw new Error('Something else');`, ...THROWS }));
  await server.call('other');
  await server.call('find', { id: 22 });

  const [group] = await eventually(async () => {
    const { data } = (await tenant.api('GET', '/exceptions')).body;
    expect(data).toMatchObject([
      { type: 'TypeError', message: 'No order 22', count: 2, first_version: 2, last_version: 3, line: 5 },
      { message: 'Something else', count: 1 },
    ]);
    return data;
  });
  const { source } = (await tenant.api('GET', `/exceptions/${group.id}`)).body;
  const [{ trace_id, span_id }] = (await tenant.api('GET', `/entries?type=exception&cause=${group.id}`)).body
    .data;
  const sourceAt = (line: number) =>
    tenant.api('GET', `/traces/${trace_id}/source?span=${span_id}&file=${group.file}&line=${line}`);
  expect((await sourceAt(group.line)).body.source).toEqual(source);
  expect((await sourceAt(group.line + 100)).status).toBe(404);
  expect(source.lines[group.line - source.first_line]).toContain('No order');
  expect(await entries(tenant, `type=exception&cause=${group.id}`)).toHaveLength(2);
});

test('charts count every call by server and tool, sampled or not', async () => {
  const { tenant, server } = await deployed(
    serverWith({
      fine: 'return text(1);',
      fails: `throw new Error('No.');`,
      slow: 'await sleep(1050); return text(1);',
    }),
  );
  await server.call('fine');
  await record(tenant, { sample_rate: 0 });
  for (const tool of ['fine', 'fine', 'fails', 'slow']) await server.call(tool);

  await eventually(async () => {
    const { total, tools, points } = (await tenant.api('GET', '/charts?range=1h')).body;
    expect(total).toMatchObject({ calls: 5, errors: 1 });
    expect(total.p99).toBeGreaterThan(900);
    expect(tools[0]).toMatchObject({ server: 'app', tool: 'fine', calls: 3, errors: 0 });
    expect(points.reduce((sum: number, { calls }: any) => sum + calls, 0)).toBe(5);
  });
  expect(await names(tenant)).toEqual(['tools/call slow', 'tools/call fails', 'tools/call fine']);
  expect((await tenant.api('GET', '/usage')).body.data).toContainEqual(expect.objectContaining({ used: 1 }));
});

test('a call shows in its trace, and among those in flight, while it runs', async () => {
  const { tenant, server } = await deployed(
    serverWith({
      held: `yield { progress: 1 }; await ctx.step('wait', async () => (await fetch(input.url)).status); return text(1);`,
    }),
  );
  await using outside = await gate();
  const call = server.call('held', { url: outside.url });
  const { trace_id } = await eventually(async () => {
    const { data } = (await tenant.api('GET', '/calls')).body;
    expect(data).toMatchObject([
      { name: 'tools/call held', running: true, tags: expect.arrayContaining(['task']) },
    ]);
    return data[0];
  });
  const running = async () =>
    (await tenant.api('GET', `/traces/${trace_id}?live=true`)).body.spans
      .filter((span: any) => span.running)
      .map(({ name }: any) => name);
  await eventually(async () => expect((await running()).length).toBeGreaterThan(1));
  const operated = await tenant.api('GET', '/v1/operations/calls', undefined, tenant.site.adminToken);
  expect(operated.body.data).toContainEqual(
    expect.objectContaining({ trace_id, tenant: { id: tenant.id, slug: tenant.slug } }),
  );

  outside.open();
  await call;
  await eventually(async () =>
    expect([await running(), (await tenant.api('GET', '/calls')).body.data]).toEqual([[], []]),
  );
});

describe('recording', () => {
  const MIRROR = serverWith({ mirror: 'return McpResponse.structured(input);' });
  const INPUT = { password: 'hunter-two', Card_Number: '4111-1111', city: 'Paris' };

  test('passwords are redacted unasked, and other keys on request', async () => {
    const { tenant, server } = await deployed(MIRROR);
    const stored = async () => JSON.stringify(await tenant.traceOf(await server.call('mirror', INPUT)));
    const kept = (trace: string) => Object.values(INPUT).filter((value) => trace.includes(value));
    expect(kept(await stored())).toEqual(['4111-1111', 'Paris']);
    await record(tenant, { redact_keys: ['cardNumber'] });
    expect(kept(await stored())).toEqual(['Paris']);
    await record(tenant, { capture_payloads: false });
    const bare = await stored();
    expect([kept(bare), bare.includes(NOT_CAPTURED)]).toEqual([[], true]);
  });

  test("without payloads, a function's bodies are left out too", async () => {
    const tenant = await newTenant();
    const fn = await deployFunction(tenant, handler('return new Response(await request.text());'));
    const stored = async () =>
      JSON.stringify(await tenant.traceOf(await fn.call('', { method: 'POST', body: 'Paris' })));
    expect(await stored()).toContain('Paris');
    await record(tenant, { capture_payloads: false });
    expect(await stored()).not.toContain('Paris');
  });

  test("a retention above the operator's is refused, and a change is audited", async () => {
    const tenant = await newTenant();
    const refused = await tenant.api('PUT', '/recording', { retention_ms: 1e12 });
    expect([refused.status, refused.body.detail]).toEqual([
      400,
      expect.stringContaining('trace_retention_ms'),
    ]);
    await record(tenant, { retention_ms: 60_000 });
    expect((await tenant.api('GET', '/recording')).body).toMatchObject({
      retention_ms: 60_000,
      sample_rate: 1,
    });
    expect((await tenant.api('GET', `/v1/tenants/${tenant.id}/audit`)).body.data[0].action).toBe(
      'project.recording',
    );
  });
});
