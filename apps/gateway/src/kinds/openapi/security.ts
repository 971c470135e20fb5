import type { JsonObject, OpenApiSettings, PlannedCredential } from '@berth/contracts';
import { connectionVariable } from '@berth/contracts/wire-names';
import type { ApiDocument } from './document.ts';
import { secretName } from './names.ts';
import type { Operation } from './operations.ts';
import { BadDocument, Unsupported, type Warn } from './problems.ts';
import { listOf, objectOf, textOf, textsOf } from './values.ts';

type CredentialPlace = Omit<PlannedCredential, 'secret'>;

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const BEARER: CredentialPlace = { in: 'header', name: 'authorization', scheme: 'Bearer' };
const BASIC: CredentialPlace = { ...BEARER, scheme: 'Basic' };

function placeOf({ type, scheme, in: where, name }: JsonObject): CredentialPlace | undefined {
  const kind = textOf(/^https?$/i.test(textOf(type) ?? '') ? scheme : type)?.toLowerCase();
  if (kind === 'basic') return BASIC;
  if (kind === 'bearer' || kind === 'oauth2' || kind === 'openidconnect') return BEARER;
  if (kind !== 'apikey' || typeof name !== 'string') return undefined;
  if (where === 'header') return HEADER_NAME.test(name) ? { in: where, name: name.toLowerCase() } : undefined;
  return where === 'query' || where === 'cookie' ? { in: where, name } : undefined;
}

function undeclaredPlace(key: string): CredentialPlace | undefined {
  const [, where, name] = /^(\w+):(.+)$/.exec(key) ?? [];
  return placeOf(where ? { type: 'apiKey', in: where, name } : { type: key });
}

function tokenUrlOf({ flows, flow, tokenUrl }: JsonObject): string | undefined {
  return textOf(flow === 'application' ? tokenUrl : objectOf(objectOf(flows).clientCredentials).tokenUrl);
}

const CLIENT_PART = /\.client_(id|secret)$/;

const variableOf = (source: NonNullable<OpenApiSettings['credentials']>[string]) =>
  typeof source === 'string'
    ? source
    : 'secret' in source
      ? source.secret
      : connectionVariable(source.connection);

/** Decides which secrets each operation sends, and where in the request. */
export class Security {
  readonly #schemes: Map<string, JsonObject>;
  readonly #secrets: Map<string, string>;
  /** The schemes that the deploy names a secret for. */
  readonly #named: string[];
  /** The named schemes that the document does not declare. Every operation gets these. */
  readonly #added: string[];

  constructor(
    private readonly document: ApiDocument,
    private readonly slug: string,
    private readonly settings: OpenApiSettings,
  ) {
    const { securityDefinitions, components } = document.root;
    const declared = Object.entries(objectOf(securityDefinitions ?? objectOf(components).securitySchemes));
    this.#schemes = new Map(declared.map(([key, scheme]) => [key, document.resolveOrSkip(scheme)]));
    this.#secrets = new Map(
      Object.entries(settings.credentials ?? {}).map(([key, source]) => [key, variableOf(source)]),
    );
    this.#named = [...new Set(Array.from(this.#secrets.keys(), (key) => key.replace(CLIENT_PART, '')))];
    this.#added = this.#named.filter((key) => !this.#schemes.has(key));
    const unknown = this.#added.find((key) => !undeclaredPlace(key));
    const choices = [...this.#schemes.keys(), 'bearer', 'basic', 'header:NAME', 'query:NAME'].join(', ');
    if (unknown !== undefined)
      throw new BadDocument(
        `openapi.credentials: the document has no security scheme "${unknown}". Use one of ${choices}.`,
      );
    const stray = this.#named.find((key) => this.#namesClient(key) && !this.#tokenUrlOf(key));
    if (stray !== undefined)
      throw new BadDocument(
        `openapi.credentials: "${stray}" has no client credentials flow. If it takes a bearer token, give token_url.`,
      );
  }

  /** The alternative sets of credentials for an operation. Those that the deploy names come first. */
  of({ source }: Operation, server: URL, warn: Warn): PlannedCredential[][] {
    const stated = source.security ?? this.document.root.security;
    const setsOf = (needs: JsonObject) =>
      Object.entries(needs).reduce<PlannedCredential[][]>(
        (sets, [key, scopes]) =>
          sets
            .flatMap((set) => this.#choices(key, textsOf(scopes), server).map((each) => [...set, each]))
            .slice(0, 16),
        [[]],
      );
    const needing = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, []]));
    // Many documents declare a scheme and never say where it applies.
    const asked = stated
      ? (Array.isArray(stated) ? listOf(stated) : [stated]).map(objectOf)
      : [needing(this.#named.filter((key) => placeOf(this.#schemes.get(key) ?? {})))];
    if (!stated && this.#named.length === 0 && this.#schemes.size > 0)
      warn(
        `no security is stated, so no credentials are sent. To send some, name one of ${[...this.#schemes.keys()].join(', ')} in credentials`,
      );
    const added = needing(this.#added);
    if (asked.length === 0) return setsOf(added);
    const isNamed = (needs: JsonObject) => Number(this.#named.some((key) => Object.hasOwn(needs, key)));
    const sets = asked
      .toSorted((a, b) => isNamed(b) - isNamed(a))
      .flatMap((needs) => setsOf({ ...needs, ...added }));
    for (const set of sets)
      if (new Set(set.map((each) => `${each.in} ${each.name}`)).size < set.length)
        warn('two credentials go in the same place, so only the last is sent');
    // If an alternative needs no credentials, `sets` already has the added ones alone.
    if (this.#added.length > 0 && asked.every((needs) => Object.keys(needs).length > 0))
      return [...sets, ...setsOf(added)];
    if (sets.length > 0) return sets;
    throw new Unsupported(
      `it needs ${asked.flatMap(Object.keys).join(' or ')}, which is not declared as an API key, Basic, Bearer or OAuth scheme. Add a credential for bearer, basic, header:NAME or query:NAME`,
    );
  }

  /** The ways to satisfy one scheme. There are none if Berth cannot follow it. */
  #choices(given: string, scopes: string[], server: URL): PlannedCredential[] {
    const key = given.replace(/^#\/components\/securitySchemes\//, '');
    const place = this.#placeOf(key);
    if (!place) return [];
    const secretFor = (name: string) => this.#secrets.get(name) ?? secretName(this.slug, name);
    const token = { ...place, secret: secretFor(key) };
    const tokenUrl = URL.parse(this.#tokenUrlOf(key) ?? 'none:', `${server.href.replace(/\/$/, '')}/`);
    if (!tokenUrl?.protocol.startsWith('http') || (this.#secrets.has(key) && !this.#namesClient(key)))
      return [token];
    const parameters = {
      ...(scopes.length > 0 && { scope: scopes.toSorted().join(' ') }),
      ...this.settings.token_parameters,
    };
    const client = { idSecret: secretFor(`${key}.client_id`), tokenUrl: tokenUrl.href, parameters };
    return [{ ...place, secret: secretFor(`${key}.client_secret`), client }, token];
  }

  #placeOf(key: string): CredentialPlace | undefined {
    return this.#added.includes(key) ? undeclaredPlace(key) : placeOf(this.#schemes.get(key) ?? {});
  }

  #tokenUrlOf(key: string): string | undefined {
    if (this.#placeOf(key) !== BEARER) return undefined;
    return this.settings.token_url ?? tokenUrlOf(this.#schemes.get(key) ?? {});
  }

  #namesClient(key: string): boolean {
    return this.#secrets.has(`${key}.client_id`) || this.#secrets.has(`${key}.client_secret`);
  }
}
