import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import type { Me, Role } from '@berth/contracts';
import { type Answer, read } from './http.ts';
import type { Site } from './platform.ts';
import type { Tenant } from './tenant.ts';

export const PASSWORD = 'correct horse battery';

export const newEmail = (domain = 'example.com') => `${randomBytes(6).toString('hex')}@${domain}`;

export const secretOf = (link: string) => new URL(link).hash.slice(1);

/** As much of a browser as the API sees: cookies, and the console's CSRF token. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  /** Sent with every request. */
  readonly headers: Record<string, string> = {};
  me!: Me;

  constructor(readonly site: Site) {}

  get cookie(): string {
    return Array.from(this.cookies, (pair) => pair.join('=')).join('; ');
  }

  /** `target` is a URL or a path. Redirects are not followed. */
  async api(method: string, target: string, body?: unknown, more: object = {}): Promise<Answer> {
    const headers: Record<string, string> = { cookie: this.cookie, ...this.headers, ...more };
    if (body !== undefined) headers['content-type'] = 'application/json';
    const init = { method, headers, body: JSON.stringify(body), redirect: 'manual' } as const;
    const response = await fetch(target.startsWith('/') ? this.site.url + target : target, init);
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      if (value) this.cookies.set(name!, value);
      else this.cookies.delete(name!);
    }
    return read(response);
  }

  /** Sends a request's headers. The function that it resolves to sends the body, and gives the status. */
  async begin(method: string, path: string, body: object): Promise<() => Promise<number>> {
    const headers = { cookie: this.cookie, ...this.headers, 'content-type': 'application/json' };
    const held = request(this.site.url + path, { method, headers: { ...headers, expect: '100-continue' } });
    const answered = once(held, 'response');
    await once(held, 'continue');
    return async () => {
      held.end(JSON.stringify(body));
      const [response] = await answered;
      return response.resume().statusCode;
    };
  }

  /** Reads who is signed in, as the console does when it loads. */
  async load(): Promise<this> {
    const { status, body } = await this.api('GET', '/v1/me');
    if (status !== 200) throw new Error(`Not signed in: ${JSON.stringify(body)}`);
    this.me = body;
    this.headers['berth-csrf-token'] = body.csrf_token;
    return this;
  }

  /** Goes through `berth login`'s requests, and resolves to the token that it would save. */
  async cliToken(): Promise<string> {
    const terminal = new Visitor(this.site);
    const { code, secret } = (await terminal.api('POST', '/v1/cli-logins', { name: 'laptop' })).body;
    await this.api('POST', `/v1/cli-logins/${code}`, { allow: true });
    return (await terminal.api('POST', '/v1/cli-logins/collect', { secret })).body.token;
  }
}

/** The operator's invitation to the tenant. */
export async function invitationTo(tenant: Tenant, role: Role, more: object = {}): Promise<string> {
  const path = `/v1/tenants/${tenant.id}/invitations`;
  return (await tenant.api('POST', path, { role, ...more }, tenant.site.adminToken)).body.url;
}

/** A new person with `PASSWORD`, who has joined the tenant and is signed in. Their address is `me.name`. */
export async function newMember(tenant: Tenant, role: Role, scopes: string[] = []): Promise<Visitor> {
  const visitor = new Visitor(tenant.site);
  await visitor.api('POST', '/v1/invitations/accept', {
    secret: secretOf(await invitationTo(tenant, role, { scopes })),
    account: { email: newEmail(), name: `A ${role}`, password: PASSWORD },
  });
  return visitor.load();
}
