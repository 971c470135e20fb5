import type { ApiRequest } from './request.ts';

const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Follows redirects itself, since `fetch` would take an API key's header along to another origin. */
export async function send(first: ApiRequest, signal: AbortSignal): Promise<Response> {
  let { url, method, headers, body } = first;
  for (let hops = 0; ; hops++) {
    const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const location = response.headers.get('location');
    if (!REDIRECTS.has(response.status) || location === null || hops === MOST_REDIRECTS) return response;
    const next = new URL(location, url);
    if (response.status === 303 ? method !== 'HEAD' : response.status < 303 && method === 'POST') {
      [method, body] = ['GET', undefined];
      headers.delete('content-type');
    }
    if (next.origin !== new URL(url).origin) {
      if (method !== 'GET' && method !== 'HEAD') return response;
      headers = new Headers({ 'user-agent': 'Berth' });
    }
    await response.body?.cancel();
    url = next.href;
  }
}
