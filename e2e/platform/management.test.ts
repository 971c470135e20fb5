import { get } from 'node:http';
import { read, request } from '../support/http.ts';
import { sharedSite } from '../support/platform.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const { url, adminToken } = sharedSite();

test('each change is in the audit log, a refused one is not, and no secret is', async () => {
  const { tenant } = await deployed(ECHO, { vars: { KEY: 'hunter2' } });
  await tenant.deploy(ECHO);
  await tenant.tryDeploy({ 'server.ts': '(' });
  await tenant.api('POST', '/servers/app/rollback');
  const { id, token } = await tenant.newToken(['mcp']);
  await tenant.api('DELETE', `/tokens/${id}`);
  await tenant.api('PUT', '/egress', { allow: ['db.internal'] }, adminToken);
  await tenant.api('DELETE', '/servers/app');

  const { data } = (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit`)).body;
  const own = `token:${(await tenant.api('GET', '/v1/me')).body.id}`;
  expect(data.map(({ action, actor, target }: any) => [action, actor, target]).reverse()).toEqual([
    ['tenant.create', 'operator', `tenant:${tenant.slug}`],
    ['server.deploy', own, 'server:app'],
    ['server.deploy', own, 'server:app'],
    ['server.rollback', own, 'server:app'],
    ['token.create', own, `token:${id}`],
    ['token.revoke', own, `token:${id}`],
    ['project.egress', 'operator', 'project:main'],
    ['server.delete', own, 'server:app'],
  ]);
  expect(JSON.stringify(data)).not.toMatch(new RegExp(`hunter2|${token}`));
});

test('lists are paged with no gap or repeat, and never show a token again', async () => {
  const tenant = await newTenant();
  const made = await Promise.all(Array.from({ length: 6 }, () => tenant.newToken(['mcp'])));
  for (const path of ['/tokens', `/v1/tenants/${tenant.id}/audit`]) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await tenant.api('GET', `${path}?limit=3${cursor && `&cursor=${cursor}`}`);
      items.push(...body.data);
      cursor = body.next_cursor;
    }
    expect([items.length, new Set(items.map(({ id }) => id)).size]).toEqual([7, 7]);
    expect(JSON.stringify(items)).not.toContain(made[0]!.token);
  }
});

test("a tenant's slug is taken once", async () => {
  const { slug } = await newTenant();
  expect((await request('POST', `${url}/v1/tenants`, adminToken, { slug })).body).toMatchObject({
    status: 409,
    code: 'conflict',
  });
});

test.each<[string, string, string | Buffer, number, string]>([
  ['broken JSON', 'application/json', '{"slug": hunter2', 400, 'invalid_json'],
  [
    'bytes that are not UTF-8',
    'application/json',
    Buffer.from('{"slug":"\xff"}', 'latin1'),
    400,
    'invalid_json',
  ],
  [
    'JSON nested without end',
    'application/json',
    `${'['.repeat(9000)}${']'.repeat(9000)}`,
    400,
    'invalid_request',
  ],
  ['no body', 'application/json', '', 400, 'invalid_request'],
  ['a form', 'application/x-www-form-urlencoded', 'slug=a', 415, 'unsupported_media_type'],
])('%s is a problem document', async (_name, type, body, status, code) => {
  const headers = { authorization: `Bearer ${adminToken}`, 'content-type': type };
  const answer = await read(
    await fetch(`${url}/v1/tenants`, { method: 'POST', headers, body: body as string }),
  );
  expect([answer.status, answer.body.code]).toEqual([status, code]);
  expect(answer.body.detail).not.toContain('hunter2');
});

test.each([
  ['/servers/%00', 404],
  ['/servers/%zz', 400],
  ['/nothing', 404],
  ['/traces?limit=0', 400],
  ['/traces?server=%00', 400],
  ['/traces?cursor=x', 400],
])('%s is a problem document', async (path, status) => {
  expect((await (await newTenant()).api('GET', path)).body).toMatchObject({
    status,
    detail: expect.any(String),
  });
});

test('a foreign Host is refused, except by the probes', async () => {
  const statusWith = (host: string, path: string) =>
    new Promise((resolve) =>
      get(url + path, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
    );
  for (const path of ['/v1/me', '/mcp/a/b/c', '/console/'])
    expect(await statusWith('evil.example', path)).toBe(403);
  expect(await statusWith('127.0.0.1:1', '/v1/me')).toBe(401);
  expect(await statusWith('evil.example', '/healthz')).toBe(200);
});

test('the probes, the metrics and the API reference need no token', async () => {
  expect((await request('GET', `${url}/readyz`)).body).toEqual({ status: 'ok' });
  expect((await request('GET', `${url}/metrics`)).body).toMatch(/^berth_sandboxes \d+$/m);
  expect((await request('GET', `${url}/docs`)).body).toContain('Berth API');
  const { paths } = (await request('GET', `${url}/openapi.json`)).body;
  const deploy = paths['/v1/projects/{pid}/servers'].post;
  expect(deploy.requestBody.content['application/json'].schema.required).toEqual(['slug']);
  expect(deploy.responses[201].content['application/json'].schema.properties).toHaveProperty('warnings');
});
