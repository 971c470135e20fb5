import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { selfSigned } from '../../support/certificate.ts';
import { setSecret } from '../../support/functions.ts';
import type { Tenant } from '../../support/tenant.ts';

export const KEY = 'real-value-0123456789';

/** An API at `localhost` that repeats each request's authorization. The tenant may reach it, and has `KEY` sealed to it. */
export async function sealedApi(tenant: Tenant) {
  const credentials = await selfSigned('localhost');
  const seen: (string | undefined)[] = [];
  const server = createServer(credentials, ({ headers: { authorization } }, response) => {
    seen.push(authorization);
    response.end(`You sent ${authorization}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `localhost:${(server.address() as AddressInfo).port}`;
  await tenant.api('PUT', '/egress', { allow: ['localhost'], ca: credentials.cert }, tenant.site.adminToken);
  await setSecret(tenant, 'KEY', { value: KEY, hosts: [host] });
  return {
    url: `https://${host}/`,
    host,
    seen,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
