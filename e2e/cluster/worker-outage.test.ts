import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { eventually } from '@berth/db/testing';
import { metricOf } from '../support/cluster.ts';
import { deployFunction, HELLO } from '../support/functions.ts';
import { TestPlatform } from '../support/platform.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

/** The same database at another port, until `cut`. */
async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const [port, host] = [Number(url.port), url.hostname];
  const cutting = new AbortController();
  const { signal } = cutting;
  const server = createServer((near) => pipeline(near, connect({ port, host, signal }), near, () => {}));
  await once(server.listen({ port: 0, host: '127.0.0.1', signal }), 'listening');
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: url.href, cut: () => cutting.abort() };
}

test('a client is told to come back when only the worker has lost the database', async () => {
  await using running = new AsyncDisposableStack();
  const gateway = running.adopt(await TestPlatform.create(), (node) => node.remove());
  const relay = running.adopt(await relayTo(gateway.storage.databaseUrl!), ({ cut }) => cut());
  const worker = running.adopt(await gateway.sibling(), async (node) => {
    await node.stop('SIGKILL');
  });
  await Promise.all([
    gateway.start({}, '--role', 'gateway'),
    worker.start({ DATABASE_URL: relay.url }, '--role', 'worker'),
  ]);
  await eventually(async () => expect(await metricOf(gateway, 'berth_workers')).toBe(1));
  const tenant = await newTenant(gateway);
  await deployFunction(tenant, HELLO, { slug: 'hello' });

  relay.cut();
  const replies = [
    await tenant.tryDeploy(ECHO),
    await tenant.api('POST', '/functions', { slug: 'hello', code: HELLO }),
    await tenant.api('GET', '/functions/hello/secrets'),
  ];
  expect(
    replies.map(({ status, body, headers }) => [status, body.detail, headers.get('retry-after')]),
  ).toEqual(replies.map(() => [503, expect.stringContaining('database cannot be reached'), '1']));
});
