import { hash, randomBytes } from 'node:crypto';
import { eventually } from '@berth/db/testing';
import type { Endpoint } from './endpoint.ts';
import { type Answer, read, request } from './http.ts';
import { newMember, type Visitor } from './people.ts';
import type { Site } from './platform.ts';
import { serverWith } from './sources.ts';
import { newTenant, type Tenant } from './tenant.ts';

/** Nothing listens there: the tests read the redirect, and do not follow it. */
export const CALLBACK = 'http://localhost/callback';

export const SHOP = serverWith({
  whoami: 'return text(JSON.stringify(ctx.caller));',
  "orders @Scopes('orders:read')": "return text('listed');",
  "refund @Scopes('orders:write')": "return text('refunded');",
});

type Fields = Record<string, string | undefined>;

const form = (fields: Fields) =>
  new URLSearchParams(
    Object.entries(fields).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );

/** A tenant with `SHOP`, and one of its users, signed in. */
export async function openShop(scopes: string[] = [], site?: Site) {
  const tenant = await newTenant(site);
  const [server, person] = await Promise.all([tenant.deploy(SHOP), newMember(tenant, 'user', scopes)]);
  return { tenant, server, person };
}

export const whoami = async (server: Endpoint, token: string) =>
  JSON.parse(await server.as(token).text('whoami'));

export const statusWith = async (server: Endpoint, token: string) =>
  (await server.as(token).call('whoami')).status;

export const challengeOf = ({ headers }: Answer): Fields =>
  Object.fromEntries(
    Array.from((headers.get('www-authenticate') ?? '').matchAll(/(\w+)="([^"]*)"/g), (match) =>
      match.slice(1),
    ),
  );

export const audited = (tenant: Tenant, action: string) =>
  eventually(async () => {
    const { data } = (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?action=${action}`)).body;
    if (data.length === 0) throw new Error(`There is no ${action} in the audit log.`);
    return data as any[];
  });

/** The path alone, so that a site behind a proxy is reached directly. */
export const within = (url: string | URL) => new URL(url).pathname + new URL(url).search;

/** Opens an authorization URL, and resolves to the API's path of the consent that it leads to. */
export async function consentAt(person: Visitor, url: string | URL): Promise<string> {
  const { headers, body } = await person.api('GET', within(url));
  const id = /\/console\/consent\/([\w-]+)/.exec(headers.get('location') ?? '')?.[1];
  if (!id) throw new Error(`No consent was asked: ${headers.get('location') ?? body}`);
  return `/v1/consents/${id}`;
}

/** Does what the consent page does, and resolves to where the browser ends up. */
export async function decide(
  person: Visitor,
  consent: string,
  decision: object = { allow: true },
): Promise<URL> {
  const { status, body } = await person.api('POST', consent, decision);
  if (status !== 200) throw new Error(`The decision was refused: ${JSON.stringify(body)}`);
  return new URL((await person.api('GET', within(body.url))).headers.get('location')!);
}

export const tryRegister = (site: Site, metadata: object = {}) =>
  request('POST', `${site.url}/oauth/register`, undefined, {
    client_name: 'Test client',
    redirect_uris: [CALLBACK],
    token_endpoint_auth_method: 'none',
    ...metadata,
  });

/** An OAuth client, worked by hand where a library would hide the wire. */
export class OAuthClient {
  readonly #verifier = randomBytes(32).toString('base64url');

  constructor(
    readonly site: Site,
    readonly id: string,
    readonly secret?: string,
  ) {}

  static async register(site: Site, metadata?: object): Promise<OAuthClient> {
    const { status, body } = await tryRegister(site, metadata);
    if (status !== 201) throw new Error(`The registration was refused: ${JSON.stringify(body)}`);
    return new OAuthClient(site, body.client_id, body.client_secret);
  }

  url(fields: Fields): string {
    const query = form({
      client_id: this.id,
      response_type: 'code',
      redirect_uri: CALLBACK,
      code_challenge: hash('sha256', this.#verifier, 'base64url'),
      code_challenge_method: 'S256',
      ...fields,
    });
    return `${this.site.url}/oauth/authorize?${query.toString()}`;
  }

  async post(endpoint: 'token' | 'revoke', fields: Fields): Promise<Answer> {
    const body = form({ client_id: this.id, client_secret: this.secret, ...fields });
    return read(await fetch(`${this.site.url}/oauth/${endpoint}`, { method: 'POST', body }));
  }

  async allowedBy(person: Visitor, fields: Fields): Promise<URL> {
    return decide(person, await consentAt(person, this.url(fields)));
  }

  redeem({ searchParams }: URL, fields: Fields = {}): Promise<Answer> {
    const code = searchParams.get('code') ?? undefined;
    return this.post('token', {
      grant_type: 'authorization_code',
      code,
      code_verifier: this.#verifier,
      ...fields,
    });
  }

  refresh(refresh_token: string, fields: Fields = {}): Promise<Answer> {
    return this.post('token', { grant_type: 'refresh_token', refresh_token, ...fields });
  }

  /** The whole flow. */
  async connect(person: Visitor, { url }: Endpoint, scope?: string) {
    const { status, body } = await this.redeem(await this.allowedBy(person, { resource: url, scope }));
    if (status !== 200) throw new Error(`The code was refused: ${JSON.stringify(body)}`);
    return body as Record<'access_token' | 'refresh_token' | 'scope', string>;
  }
}
