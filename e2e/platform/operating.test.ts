import { Worker } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

const counter = (label: string) =>
  serverWith({ count: `return text('${label}' + ++count);` }, 'let count = 0;');
const operate = (tenant: Tenant, method: string, path: string) =>
  tenant.api(method, `/v1/operations${path}`, undefined, tenant.site.adminToken);

test('a replay runs on the version that was chosen, and is linked to its original', async () => {
  const { tenant, server } = await deployed(counter('old'));
  await tenant.deploy(counter('new'));
  const original = await tenant.traceOf(await server.call('count'));
  const call = { method: 'tools/call', params: { name: 'count' }, replay_of: original.id };

  const replay = await tenant.api('POST', '/servers/app/calls', { ...call, version: 1 });
  expect(textOf(replay)).toMatch(/^old/);
  const { id } = await tenant.traceOf(replay);
  expect((await tenant.api('GET', `/entries?replay_of=${original.id}`)).body.data).toMatchObject([
    { trace_id: id, version: 1, tags: expect.arrayContaining(['replay']) },
  ]);
  expect(await server.text('count')).toMatch(/^new/);
  expect((await tenant.api('POST', '/servers/app/calls', { ...call, version: 9 })).status).toBe(404);
});

test("a version's source can be read back", async () => {
  const { tenant } = await deployed(counter('old'));
  await tenant.deploy(counter('new'));
  expect((await tenant.api('GET', '/servers/app/versions/1/source')).body).toMatchObject({
    files: counter('old'),
  });
});

test('a paused server refuses calls until it is resumed', async () => {
  const { tenant, server } = await deployed(counter(''));
  await tenant.api('POST', '/servers/app/pause', undefined, tenant.site.adminToken);
  const refused = await server.call('count');
  expect([refused.status, JSON.stringify(refused.body)]).toEqual([503, expect.stringContaining('paused')]);
  await tenant.api('POST', '/servers/app/resume', undefined, tenant.site.adminToken);
  expect(await server.text('count')).toBe('1');
});

test('a restart replaces the sandboxes that the operator sees', async () => {
  const { tenant, server } = await deployed(counter(''));
  expect([await server.text('count'), await server.text('count')]).toEqual(['1', '2']);
  const [worker] = Worker.array().parse((await operate(tenant, 'GET', '/workers')).body.data);
  expect(worker!.sandboxes).toContainEqual(
    expect.objectContaining({ project_id: tenant.projectId, slug: 'app' }),
  );

  await tenant.api('POST', '/servers/app/restart');
  expect(await server.text('count')).toBe('1');
  await eventually(async () =>
    expect((await operate(tenant, 'GET', '/tenants')).body.data).toContainEqual(
      expect.objectContaining({ tenant: { id: tenant.id, slug: tenant.slug }, calls: 3, errors: 0 }),
    ),
  );
});

test('the only worker cannot be drained', async () => {
  const { tenant } = await deployed(counter(''));
  const [{ id }] = (await operate(tenant, 'GET', '/workers')).body.data;
  expect((await operate(tenant, 'POST', `/workers/${id}/drain`)).status).toBe(409);
});
