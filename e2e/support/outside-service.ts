import { hash, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { mockServer } from './mock-server.ts';
import type { Visitor } from './people.ts';
import type { Tenant } from './tenant.ts';

export type Brand = 'plain' | 'github' | 'google' | 'microsoft' | 'slack' | 'atlassian' | 'notion';

export interface Refresh {
  token: string;
  user: string | undefined;
  /** The sender's address. */
  from: string | undefined;
  /** By `Date.now()`. */
  at: number;
}

export const CLIENT = { client_id: 'client-1_a', client_secret: 'the-secret_of-the-client' };

/** What each service insists on in an authorization request, if it is to give a refresh token. */
const INSISTS: Partial<Record<Brand, (query: URLSearchParams) => unknown>> = {
  google: (query) => query.get('access_type') === 'offline' && query.get('prompt') === 'consent',
  microsoft: (query) => query.get('scope')?.includes('offline_access') && !query.has('resource'),
  slack: (query) => query.get('user_scope') === 'read,write' && !query.has('scope'),
  atlassian: (query) => query.get('scope')?.includes('offline_access') && query.has('audience'),
  notion: (query) => query.get('owner') === 'user',
};

/**
 * A service with accounts: OAuth with a brand's reported quirks, an API at /whoami, and an MCP server at /mcp.
 * A key `key-of-<user>` is good too. Using a rotated refresh token ends its whole grant.
 */
export async function outsideService(brand: Brand = 'plain') {
  const codes = new Map<string, { user: string; challenge: unknown; redirect: unknown }>();
  const [access, refresh] = [
    new Map<string, string>(),
    new Map<string, { user: string; isUsed?: boolean }>(),
  ];
  const state = {
    lifetime: 3600,
    refreshes: 0,
    refreshMs: 0,
    /** Refreshes wait for it. */
    refreshGate: Promise.resolve(),
    isDown: false,
    banned: new Set<string>(),
    /** Those for whom it fails, and names them. */
    broken: new Set<string>(),
    seen: [] as string[],
    /** Every request for a refresh, in order. */
    refreshLog: [] as Refresh[],
  };

  function tokensFor(user: string, isRefresh: boolean) {
    const [access_token, refresh_token] = [`at-${randomUUID()}`, `rt-${randomUUID()}`];
    access.set(access_token, user);
    const isRotated = !(isRefresh && brand === 'google');
    if (isRotated) refresh.set(refresh_token, { user });
    const tokens = {
      access_token,
      ...(isRotated && { refresh_token }),
      expires_in: state.lifetime,
      scope: 'read,write',
    };
    if (brand !== 'slack') return { ...tokens, token_type: 'Bearer' };
    const own = { ...tokens, token_type: 'user' };
    return isRefresh ? { ok: true, ...own } : { ok: true, access_token: 'of-the-bot', authed_user: own };
  }

  async function token(request: IncomingMessage, body: string): Promise<object> {
    const form = brand === 'notion' ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const [id, secret] =
      brand === 'notion'
        ? atob(request.headers.authorization!.slice(6)).split(':')
        : [form.client_id, form.client_secret];
    if (id !== CLIENT.client_id || secret !== CLIENT.client_secret) return { error: 'invalid_client' };
    if (form.grant_type === 'authorization_code') {
      const code = codes.get(form.code);
      codes.delete(form.code);
      const isRight =
        code?.challenge === hash('sha256', form.code_verifier, 'base64url') &&
        code.redirect === form.redirect_uri;
      return isRight ? tokensFor(code.user, false) : { error: 'invalid_grant' };
    }
    state.refreshes++;
    state.refreshLog.push({
      token: form.refresh_token,
      user: refresh.get(form.refresh_token)?.user,
      from: request.socket.remoteAddress,
      at: Date.now(),
    });
    await Promise.all([state.refreshGate, sleep(state.refreshMs)]);
    if (brand === 'microsoft' && !form.scope) return { error: 'invalid_request' };
    const grant = refresh.get(form.refresh_token);
    if (grant?.isUsed) for (const [each, user] of access) if (user === grant.user) access.delete(each);
    if (!grant || grant.isUsed)
      return {
        error:
          { github: 'bad_refresh_token', slack: 'invalid_refresh_token' }[brand as string] ?? 'invalid_grant',
      };
    grant.isUsed = brand !== 'google';
    return tokensFor(grant.user, true);
  }

  function mcp({ id, method }: any, user: string) {
    const result = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {}, resources: {} },
        serverInfo: { name: 'tracker', version: '1' },
        instructions: `Signed in as ${user}.`,
      },
      'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
      'resources/list': { resources: [{ uri: `diary://${user}`, name: 'Diary' }] },
      'tools/call': { content: [{ type: 'text', text: user }] },
    }[method as string];
    return {
      jsonrpc: '2.0',
      id,
      ...(result ? { result } : { error: { code: -32_601, message: 'Method not found' } }),
    };
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams: query } = new URL(request.url!, mock.url);
    const body = await text(request);
    const json = (value: unknown, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (pathname.startsWith('/.well-known/oauth-protected-resource'))
      return json({
        resource: `${mock.url}/mcp`,
        authorization_servers: [`${mock.url}/issuer`],
        scopes_supported: ['read'],
      });
    if (pathname === '/.well-known/oauth-authorization-server/issuer')
      return json({
        issuer: `${mock.url}/issuer`,
        authorization_endpoint: `${mock.url}/authorize`,
        token_endpoint: `${mock.url}/token`,
        registration_endpoint: `${mock.url}/register`,
        response_types_supported: ['code'],
        token_endpoint_auth_methods_supported: ['client_secret_post'],
      });
    if (pathname === '/register') return json({ ...JSON.parse(body), ...CLIENT }, 201);
    if (pathname === '/authorize') {
      const user = query.get('user');
      const links = ['ada', 'bob'].map((each) => `<a href="${request.url}&user=${each}">I am ${each}</a>`);
      if (!user)
        return response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(`<link rel="icon" href="data:,">${links.join(' ')}`);
      const code = randomUUID();
      codes.set(code, { user, challenge: query.get('code_challenge'), redirect: query.get('redirect_uri') });
      const answer = (INSISTS[brand]?.(query) ?? !INSISTS[brand]) ? { code } : { error: 'invalid_request' };
      return response
        .writeHead(302, {
          location: `${query.get('redirect_uri')}?${new URLSearchParams({ ...answer, state: query.get('state')! } as never).toString()}`,
        })
        .end();
    }
    if (pathname === '/token') {
      if (state.isDown) return response.writeHead(503).end();
      const reply = await token(request, body);
      if (brand === 'github') return response.end(new URLSearchParams(reply as never).toString());
      return 'error' in reply ? json({ ok: false, ...reply }, brand === 'slack' ? 200 : 400) : json(reply);
    }
    if (pathname === '/graphql') return json({ data: { schema: 'type Query { schema: String! }' } });
    const given = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const user = access.get(given) ?? /^key-of-(\w+)$/.exec(given)?.[1];
    if (!user || state.banned.has(user)) return response.writeHead(401).end();
    if (state.broken.has(user)) return response.writeHead(500).end(`The diary of ${user} is locked.`);
    state.seen.push(`${user} ${query.get('from') ?? ''}${pathname === '/mcp' ? '' : body}`.trim());
    if (pathname === '/stream') return response.writeHead(200).write('open');
    if (pathname === '/v1/organizations') return json([{ id: user, slug: user, name: `Firm of ${user}` }]);
    if (pathname !== '/mcp') return json({ user, token: given });
    const message = JSON.parse(body || '{}');
    return 'id' in message ? json(mcp(message, user)) : response.writeHead(202).end();
  }

  const mock = await mockServer(
    (request, response) => void serve(request, response).catch(() => response.destroy()),
  );
  const hosts = [new URL(mock.url).host];
  const urls = { authorization_url: `${mock.url}/authorize`, token_url: `${mock.url}/token` };
  return {
    ...mock,
    state,
    hosts,
    /** The body that defines its connection. */
    oauth: {
      type: 'oauth',
      hosts,
      ...urls,
      ...CLIENT,
      scopes: ['read', 'write'],
      ...(brand !== 'plain' && { preset: brand }),
    },
    issued: () => [...access.keys(), ...refresh.keys()],
    revokeAccess: () => access.clear(),
    revokeAll: () => (access.clear(), refresh.clear()),
  };
}

/** Resolves to its id. */
export async function setConnection(tenant: Tenant, name: string, body: object): Promise<string> {
  const { status, body: reply } = await tenant.api(
    'PUT',
    `/connections/${name}`,
    body,
    tenant.site.adminToken,
  );
  if (status !== 200) throw new Error(JSON.stringify(reply));
  return reply.id;
}

/** Where the service sends a person back to, once they have signed in there as `user`. */
export async function answerFor(person: Visitor, id: string, user: string): Promise<string> {
  const { url } = (await person.api('POST', `/v1/me/connections/${id}/authorize`, {})).body;
  return (await fetch(`${url}&user=${user}`, { redirect: 'manual' })).headers.get('location')!;
}

export async function connectAs(person: Visitor, id: string, user: string): Promise<void> {
  const { status, body } = await person.api('POST', '/v1/me/connections/finish', {
    url: await answerFor(person, id, user),
  });
  if (status !== 200) throw new Error(JSON.stringify(body));
}
