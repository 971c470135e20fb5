import { METHOD_HEADER } from '@berth/contracts/wire-names';
import type { Credentials } from './credentials.ts';
import { redacted } from './redaction.ts';
import type { ApiRequest } from './request.ts';

const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const USUAL_METHODS = new Set(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']);

function exchange({ url, method, headers, body }: ApiRequest, signal: AbortSignal): Promise<Response> {
  const options = { body, signal, redirect: 'manual' } as const;
  if (USUAL_METHODS.has(method) && (method !== 'GET' || body === undefined))
    return fetch(url, { ...options, method, headers });
  return fetch(url, { ...options, method: 'POST', headers: [...headers, [METHOD_HEADER, method]] });
}

/** Undefined if it is not to be followed. A trace shows each URL, so one that holds a token is not. */
function redirected(request: ApiRequest, { status, headers: given }: Response, tokens: Set<string>) {
  const location = given.get('location');
  if (!REDIRECTS.has(status) || location === null || redacted(location, tokens) !== location)
    return undefined;
  let { method, headers, body } = request;
  const next = new URL(location, request.url);
  if (status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST') {
    [method, body] = ['GET', undefined];
    headers.delete('content-type');
  }
  if (next.origin !== new URL(request.url).origin) {
    if ((method !== 'GET' && method !== 'HEAD') || body !== undefined) return undefined;
    headers = new Headers({ 'user-agent': 'Berth' });
  }
  return { url: next.href, method, headers, body };
}

/**
 * Follows redirects itself, since `fetch` would take an API key's header along to another origin. A request whose
 * access token is refused is repeated once, with a new one.
 */
export async function send(
  first: ApiRequest,
  credentials: Credentials,
  signal: AbortSignal,
): Promise<Response> {
  let request = first;
  let mayRenew = credentials.tokens.size > 0;
  for (let hops = 0; ;) {
    const response = await exchange(request, signal);
    if (response.status === 401 && mayRenew && request.headers.has('authorization')) {
      mayRenew = false;
      await response.body?.cancel();
      for (const { in: where, name, text } of await credentials.toSend())
        if (where === 'header') request.headers.set(name, text);
      continue;
    }
    const next = hops++ < MOST_REDIRECTS && redirected(request, response, credentials.tokens);
    if (!next) return response;
    await response.body?.cancel();
    request = next;
  }
}
