import { PUBLIC_PATH } from '../../api/public-path.ts';

export const OWN_SCOPES = new Map([
  ['mcp', 'Call tools, and read resources and prompts'],
  ['read', 'See configuration and traces'],
  ['manage', 'Deploy, change and delete servers and functions, use the tables, and make tokens'],
  ['secrets:write', 'Set and delete secrets'],
]);

const MANAGEMENT = {
  label: 'Service',
  meanings: new Map([
    ['read', 'See functions, servers, traces, logs and the names of secrets, in every project of the tenant'],
    ['manage', 'Deploy, call and delete functions and servers, and read and change all tables'],
  ]),
  caution:
    'It cannot set a secret or be shown one. But code that it deploys can read those that are not sealed, unless the project withholds them.',
};
const DATA = {
  label: 'Data',
  meanings: new Map([['mcp', 'Read and add rows in the project’s shared and public tables']]),
  caution: undefined,
};
const TEAM = {
  label: 'Service',
  meanings: new Map([
    [
      'mcp',
      'Call the tools, and read the resources and prompts, of every server that you have on, now or later',
    ],
  ]),
  caution: undefined,
};
const SERVER = { label: 'Server', meanings: OWN_SCOPES, caution: undefined };
const BY_PATH = [
  [/^\/v1\/mcp$/, MANAGEMENT],
  [/^\/data\//, DATA],
  [/^\/mcp\/[^/]+$/, TEAM],
] as const;

/** A scope means something else at each kind of URL. A tenant's own scopes have no meaning here. */
export function scopeWordingAt(url: string) {
  const pathname = new URL(url).pathname.slice(PUBLIC_PATH.length);
  const wording = BY_PATH.find(([pattern]) => pattern.test(pathname))?.[1] ?? SERVER;
  const meaningOf = (scope: string) =>
    scope === 'offline_access' ? 'Stay connected until you revoke it' : wording.meanings.get(scope);
  return { label: wording.label, caution: wording.caution, meaningOf };
}
