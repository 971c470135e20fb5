import type { Prisma } from '@berth/db';
import {
  connectionVariable,
  isLoopbackHost,
  matchesHost,
  type OAuthClientField,
  type PlannedCredential,
} from '@berth/contracts';

/** The credentials that operations need at one origin. Any one of the sets is enough. */
export interface NeededCredentials {
  origin: string;
  sets: PlannedCredential[][];
}

type Held = Pick<Prisma.SecretGetPayload<object>, 'name' | 'hosts' | 'header' | 'parameter'>;

function commandFor({ secret, in: where, name }: PlannedCredential, url: URL): string {
  const [flag, place] =
    where === 'query' ? ['--parameter', name] : ['--header', where === 'cookie' ? where : name];
  // The document chose the name, and a person will paste this into a shell.
  const shown = /^[\w.-]+$/.test(place) ? place : 'NAME';
  const host = /^[\w.:-]+$/.test(url.host) ? url.host : 'HOST';
  const seal = ` --host ${host}${place === 'authorization' ? '' : ` ${flag} ${shown}`}`;
  return `berth secrets set ${secret}${url.protocol === 'https:' || isLoopbackHost(url.hostname) ? seal : ''}`;
}

/** One secret, and where it is sent. `field` is its name in a token request's form. */
type Use = PlannedCredential & { url: URL; field?: OAuthClientField };

function reaches({ hosts, header, parameter }: Held, { in: where, name, url, field }: Use): boolean {
  if (hosts.length === 0) return true;
  const isInPlace = where === 'query' ? parameter === name : header === (where === 'cookie' ? where : name);
  return (isInPlace || parameter === field) && matchesHost(hosts, url);
}

/** A client's two secrets go to its token endpoint. */
const usesOf = (set: PlannedCredential[], origin: string) =>
  set.flatMap((credential): Use[] => {
    const { client } = credential;
    if (!client) return [{ ...credential, url: new URL(origin) }];
    const url = new URL(client.tokenUrl);
    return [
      { ...credential, url, field: 'client_id', secret: client.idSecret },
      { ...credential, url, field: 'client_secret' },
    ];
  });

/** Names each secret that calls would lack, and the command that sets it. */
export function secretWarnings(
  needs: NeededCredentials[],
  secrets: Held[],
  connections: Held[] = [],
): string[] {
  const held = new Map([
    ...secrets.map((secret) => [secret.name, secret] as const),
    ...connections.map((each) => [connectionVariable(each.name), each] as const),
  ]);
  const warnings = needs.flatMap(({ origin, sets: planned }) => {
    const sets = planned.map((set) => usesOf(set, origin));
    const usable = sets.find((set) => set.length > 0 && set.every(({ secret }) => held.has(secret)));
    if (!usable && sets.some((set) => set.length === 0)) return [];
    const others = usable ? [] : sets.slice(1).map((set) => set.map(({ secret }) => secret).join(' with '));
    return (usable ?? sets[0] ?? []).flatMap((use) => {
      const secret = held.get(use.secret);
      if (secret && reaches(secret, use)) return [];
      if (secret && connections.includes(secret))
        return `The connection "${secret.name}" is not for ${use.in} ${use.name} at ${use.url.host}, so no credential is sent there. Change its hosts, header or parameter.`;
      const problem = secret ? 'is sealed for another host, header or parameter' : 'is not set';
      const form = use.scheme === 'Basic' ? ', as user:password' : '';
      const instead = others.length > 0 ? ` ${[...new Set(others)].join(' or ')} would do too.` : '';
      return `The API needs the secret ${use.secret}, which ${problem}. A person can set it with \`${commandFor(use, use.url)}\`${form}.${instead}`;
    });
  });
  return [...new Set(warnings)].slice(0, 20);
}
