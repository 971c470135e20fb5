import { createHash } from 'node:crypto';
import { isLoopbackHost, matchesHost } from '@berth/contracts';
import { type Dispatcher, request } from 'undici';
import { z } from 'zod';
import { couldNotReach } from '../../../egress/company-proxy.ts';
import { dispatcherTo } from '../../../egress/dispatcher.ts';
import { type EgressGuard, EgressRefusal } from '../../../egress/guard.ts';
import type { TlsContexts } from '../../../egress/tls-contexts.ts';
import type { BuildContext } from '../../../runtime.ts';
import { installFailed } from '../install-jails.ts';
import type { ImageReference } from './reference.ts';

const MOST_REDIRECTS = 5;
const MOST_DOCUMENT_BYTES = 4 * 1024 * 1024;

const Token = z.object({ token: z.string().optional(), access_token: z.string().optional() });
const Refusal = z.object({ errors: z.array(z.object({ message: z.string() })) });

export interface RegistryAccess {
  guard: EgressGuard;
  tls: TlsContexts;
  credentials: BuildContext['credentials'];
  signal: AbortSignal;
}

type Response = Dispatcher.ResponseData;

const isSafe = ({ protocol, hostname }: URL) => protocol === 'https:' || isLoopbackHost(hostname);

async function bytesOf({ body }: Response): Promise<Buffer> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of body as AsyncIterable<Buffer>) {
    if ((bytes += part.length) > MOST_DOCUMENT_BYTES)
      throw installFailed("The registry's answer is too large.");
    parts.push(part);
  }
  return Buffer.concat(parts);
}

export function parseDocument<T>(bytes: Buffer, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

export const digestOf = (bytes: Buffer) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
export const damaged = (digest: string) =>
  installFailed(`What the registry sent does not match its digest, ${digest}.`);

/** A tenant chooses the registry, and the registry its redirects, so every request passes the egress guard. */
export class RegistryClient {
  #scheme = 'https';
  #authorization: string | undefined;

  constructor(
    private readonly image: ImageReference,
    private readonly access: RegistryAccess,
  ) {}

  /** A manifest by its tag or digest, or a small blob. What is asked for by digest is checked. */
  async document(kind: 'manifests' | 'blobs', name: string, accept = '*/*'): Promise<Buffer> {
    const bytes = await bytesOf(await this.#get(`${kind}/${name}`, accept));
    if (name.startsWith('sha256:') && digestOf(bytes) !== name) throw damaged(name);
    return bytes;
  }

  async blob(digest: string): Promise<AsyncIterable<Buffer>> {
    return (await this.#get(`blobs/${digest}`, '*/*')).body;
  }

  async #get(path: string, accept: string): Promise<Response> {
    const { host, repository, name } = this.image;
    const send = () =>
      this.#send(new URL(`${this.#scheme}://${host}/v2/${repository}/${path}`), this.#authorization, accept);
    let response = await send().catch((error: unknown) => {
      // As container engines do, a registry on this machine may speak plain HTTP.
      if (this.#scheme === 'http' || !isLoopbackHost(host.replace(/:\d+$/, ''))) throw error;
      this.#scheme = 'http';
      return send();
    });
    // A token may also run out in the middle of a pull.
    if (response.statusCode === 401) {
      await response.body.dump();
      this.#authorization = await this.#signIn(String(response.headers['www-authenticate']));
      response = await send();
    }
    const { statusCode } = response;
    if (statusCode === 200) return response;
    const said = parseDocument(await bytesOf(response), Refusal)?.errors[0]?.message.slice(0, 200);
    const cause = `HTTP ${statusCode}${said ? `: ${said}` : ''}`;
    if (statusCode === 401 || statusCode === 403) throw this.#refused(cause);
    throw installFailed(
      `${host} did not give ${name} (${cause}).${statusCode === 404 ? ' Check its name and tag.' : ''}`,
    );
  }

  async #signIn(challenge: string): Promise<string | undefined> {
    if (!/^bearer /i.test(challenge)) return this.#loginAt(new URL(`${this.#scheme}://${this.image.host}`));
    const named = Object.fromEntries(
      [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value]),
    ) as Partial<Record<string, string>>;
    const url = URL.parse(named.realm ?? '');
    if (!url || !isSafe(url)) throw installFailed(`${this.image.host} names no https address to sign in at.`);
    if (named.service) url.searchParams.set('service', named.service);
    url.searchParams.set('scope', `repository:${this.image.repository}:pull`);
    const response = await this.#send(url, this.#loginAt(url), 'application/json');
    const given = parseDocument(await bytesOf(response), Token);
    const token = given?.token ?? given?.access_token;
    if (response.statusCode !== 200 || !token) throw this.#refused(`HTTP ${response.statusCode}`);
    return `Bearer ${token}`;
  }

  #loginAt(url: URL): string | undefined {
    const { value, hosts } = this.access.credentials ?? {};
    if (hosts && !matchesHost(hosts, url))
      throw installFailed(
        `The registry's secret is sealed to ${hosts.join(', ')}, and signing in is at ${url.host}.`,
      );
    return value && `Basic ${Buffer.from(value).toString('base64')}`;
  }

  #refused(cause: string): Error {
    const remedy = this.access.credentials
      ? 'Check that the secret holds user:password, and that they may read this image.'
      : 'Check its name. If it is private, put user:password in a secret, and name that in `credentials` (--registry-secret).';
    return installFailed(`${this.image.host} refused to give ${this.image.name} (${cause}). ${remedy}`);
  }

  /** Blobs are often on another host, which must not get the registry's token. */
  async #send(url: URL, authorization: string | undefined, accept: string, redirects = 0): Promise<Response> {
    const { guard, tls, signal } = this.access;
    let response: Response;
    try {
      const dispatcher = dispatcherTo(await guard.route(url), tls.context(), { pipelining: 0 });
      const headers = { accept, 'user-agent': 'Berth', ...(authorization && { authorization }) };
      response = await request(url, { dispatcher, headers, signal });
    } catch (error) {
      throw installFailed(
        `Pulling ${this.image.name} failed: ${error instanceof EgressRefusal ? error.message : couldNotReach(url, error as Error)}`,
      );
    }
    const { statusCode, headers } = response;
    const next = statusCode >= 300 && statusCode < 400 && URL.parse(String(headers.location), url.href);
    if (!next || redirects === MOST_REDIRECTS) return response;
    await response.body.dump();
    return await this.#send(
      next,
      next.origin === url.origin ? authorization : undefined,
      accept,
      redirects + 1,
    );
  }
}
