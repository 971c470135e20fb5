import { sql } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { TestPlatform } from '../support/platform.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const SERVER = serverWith({
  direct: `return text('direct');`,
  task: `yield { progress: 1 }; return text('task');`,
});

test('with less free than the reserve, new data is refused, and calls, reads and deletes go on', async () => {
  await using cleanup = new AsyncDisposableStack();
  const platform = cleanup.adopt(
    await TestPlatform.create({ DATABASE_URL: undefined, REDIS_URL: undefined }),
    (node) => node.remove(),
  );
  const tenant = await newTenant(await platform.start());
  const server = await tenant.deploy(SERVER);
  await sql(tenant, 'CREATE TABLE notes (id int)');
  await platform.stop();
  await platform.start({ BERTH_LIMIT_DISK_RESERVE_MB: String(2 ** 31 - 1) });

  expect((await request('GET', `${platform.url}/healthz`)).body.status).toBe('storage_full');
  expect((await server.call('task')).body.error.message).toContain('disk_reserve_mb');
  expect((await tenant.tryDeploy(ECHO)).status).toBe(507);
  expect((await sql(tenant, 'INSERT INTO notes VALUES (1)')).status).toBe(507);
  expect(await server.text('direct')).toBe('direct');
  expect((await sql(tenant, 'DELETE FROM notes')).status).toBe(200);
  expect((await tenant.api('DELETE', '/servers/app')).status).toBe(204);
});
