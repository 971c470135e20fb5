import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { OPEN_CORS } from '../../core/open-cors.ts';

type Headers = [name: string, value: string][];

const HOP_BY_HOP = [
  'connection',
  'keep-alive',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
];
const NOT_RECEIVED = new Set([
  ...HOP_BY_HOP,
  'host',
  'expect',
  'forwarded',
  'x-forwarded-for',
  'x-forwarded-host',
  'x-forwarded-prefix',
  'x-real-ip',
]);
/** The length may be that of the body before decoding. The `x-` headers give instructions to a reverse proxy. */
const NOT_SENT = /^(content-length|berth-.*|x-accel-.*|x-sendfile|x-litespeed-.*)$/;

/** These affect the whole origin. A function that is called by path shares the console's origin. */
const ORIGIN_WIDE = new Set([
  'set-cookie',
  'set-cookie2',
  'clear-site-data',
  'service-worker-allowed',
  'strict-transport-security',
  'alt-svc',
  'nel',
  'report-to',
  'reporting-endpoints',
  'accept-ch',
  'set-login',
  'use-as-dictionary',
  'origin-agent-cluster',
]);

/** Without `allow-same-origin`, a page gets an origin of its own: it can read nothing of the console's. */
const SANDBOXED: Headers = [
  ['content-security-policy', 'sandbox allow-scripts allow-forms allow-popups allow-modals allow-downloads'],
  ['x-content-type-options', 'nosniff'],
];

/** Node reads a header as Latin-1, and workerd writes one as UTF-8. */
function textOf(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}

/** `prefix` is the function's root path. It is set only for a call through the console's origin. */
export function requestHeaders(
  { headersDistinct }: IncomingMessage,
  address: string,
  prefix: string | undefined,
): Headers {
  const given = Object.entries(headersDistinct)
    .filter(([name]) => !NOT_RECEIVED.has(name) && !(prefix && name === 'cookie'))
    .flatMap(([name, values = []]): Headers => values.map((value) => [name, textOf(value)]));
  return [
    ...given,
    ['x-forwarded-for', address],
    ...(prefix ? ([['x-forwarded-prefix', prefix]] as Headers) : []),
  ];
}

/** `origin` is the function's own. The function sees that origin whether it is called by host or by path. */
export function responseHeaders(given: Headers, origin: string, prefix: string | undefined): Headers {
  const own = given
    .map(([name, value]): Headers[0] => [name.toLowerCase(), Buffer.from(value).toString('latin1')])
    .filter(
      ([name]) => !HOP_BY_HOP.includes(name) && !NOT_SENT.test(name) && !(prefix && ORIGIN_WIDE.has(name)),
    )
    .map(([name, value]): Headers[0] => {
      // A `Domain` attribute would share the cookie with other tenants' functions.
      if (name === 'set-cookie') return [name, value.replace(/;\s*domain\s*=[^;]*/gi, '')];
      if (name !== 'location' || !prefix) return [name, value];
      const path = value.startsWith(`${origin}/`) ? value.slice(origin.length) : value;
      return [name, /^\/(?![/\\])/.test(path) ? prefix + path : value];
    });
  const has = (wanted: string) => own.some(([name]) => name === wanted);
  const cors = has('access-control-allow-origin')
    ? []
    : Object.entries(OPEN_CORS).filter(([name]) => !has(name));
  return [...(prefix ? SANDBOXED : []), ...own, ...cors];
}
