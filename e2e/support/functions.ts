import { once } from 'node:events';
import { type IncomingMessage, request as send } from 'node:http';
import { text } from 'node:stream/consumers';
import type { DeployedFunction } from '@berth/contracts';
import { type Answer, read } from './http.ts';
import type { Tenant } from './tenant.ts';

/** A module whose handler has this body, and `request`, `env` and `ctx`. The body starts on line 2. */
export const handler = (body: string, topLevel = '') =>
  `${topLevel} export default { async fetch(request, env, ctx) {\n${body}\n} };`;

export const HELLO = handler(`return new Response('hello');`);
export const SHOW_ENV = handler('return Response.json(env);');
export const UNLIMITED = {
  rate_limit: { per_ip_per_minute: 1e6, per_ip_per_day: 1e6, per_function_per_day: 1e6 },
};

export interface TestFunction extends DeployedFunction {
  /** By its `path_url`. */
  call(path?: string, init?: RequestInit): Promise<Answer>;
  /** By its host's name, which no resolver is asked about. */
  callHost(
    path?: string,
    headers?: Record<string, string>,
  ): Promise<Pick<IncomingMessage, 'statusCode' | 'headers'> & { body: string }>;
}

export async function deployFunction(tenant: Tenant, code: string, more: object = {}): Promise<TestFunction> {
  const { status, body } = await tenant.api('POST', '/functions', { slug: 'fn', code, ...more });
  if (status !== 201) throw new Error(`The deploy gave ${status}: ${JSON.stringify(body)}`);
  return {
    ...body,
    call: async (path = '', init = {}) =>
      read(await fetch(body.path_url + path, { redirect: 'manual', ...init })),
    async callHost(path = '/', headers = {}) {
      const sent = send(tenant.site.url + path, {
        headers: { ...headers, host: new URL(body.url).host },
      }).end();
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return { statusCode: response.statusCode, headers: response.headers, body: await text(response) };
    },
  };
}

/** As the operator, since a tenant's first token lacks `secrets:write`. */
export async function setSecret(tenant: Tenant, name: string, secret: object, shared = false): Promise<void> {
  const path = `${shared ? `/v1/tenants/${tenant.id}` : ''}/secrets/${name}`;
  const { status, body } = await tenant.api('PUT', path, secret, tenant.site.adminToken);
  if (status !== 200) throw new Error(`Setting ${name} gave ${status}: ${JSON.stringify(body)}`);
}

/** Through the data API. */
export function sql(
  tenant: Tenant,
  query: string,
  params?: unknown[],
  headers: object = { authorization: `Bearer ${tenant.token}` },
) {
  return fetch(`${tenant.site.url}/data/${tenant.projectId}/sql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, params }),
  }).then(read);
}
