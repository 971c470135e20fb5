import type { JsonObject, OpenApiSettings, PlannedCredential } from '@berth/contracts';
import { type ApiDocument, BadDocument, Inexpressible, listOf, objectOf, textOf } from './document.ts';
import { secretName } from './names.ts';
import type { Operation } from './operations.ts';

type CredentialPlace = Omit<PlannedCredential, 'secret'>;

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const BEARER: CredentialPlace = { in: 'header', name: 'authorization', scheme: 'Bearer' };
const BASIC: CredentialPlace = { ...BEARER, scheme: 'Basic' };

function placeOf({ type, scheme, in: where, name }: JsonObject): CredentialPlace | undefined {
  const kind = textOf(type === 'http' ? scheme : type)?.toLowerCase();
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

/** Which secret goes where. */
export class Security {
  /** Undefined for a scheme that Berth cannot follow. */
  readonly #declared = new Map<string, PlannedCredential | undefined>();
  /** Those that the deploy adds, which every operation gets. */
  readonly #added: PlannedCredential[] = [];
  readonly #named: string[];

  constructor(
    private readonly document: ApiDocument,
    slug: string,
    { credentials = {} }: OpenApiSettings,
  ) {
    const { securityDefinitions, components } = document.root;
    const secrets = new Map(Object.entries(credentials));
    this.#named = [...secrets.keys()];
    for (const [key, scheme] of Object.entries(
      objectOf(securityDefinitions ?? objectOf(components).securitySchemes),
    )) {
      const place = this.#placeOf(scheme);
      this.#declared.set(key, place && { ...place, secret: secrets.get(key) ?? secretName(slug, key) });
    }
    for (const [key, secret] of secrets) {
      if (this.#declared.has(key)) continue;
      const place = undeclaredPlace(key);
      const choices = [...this.#declared.keys(), 'bearer', 'basic', 'header:NAME', 'query:NAME'].join(', ');
      if (!place)
        throw new BadDocument(
          `openapi.credentials: the document has no security scheme "${key}". Use one of ${choices}.`,
        );
      this.#added.push({ ...place, secret });
    }
  }

  /** The sets that would do, with those first that the deploy names. */
  of({ source }: Operation): PlannedCredential[][] {
    const stated = source.security ?? this.document.root.security;
    // Many documents declare a scheme and never say where it applies.
    const asked = stated
      ? listOf(stated).map((each) => Object.keys(objectOf(each)))
      : [this.#named.filter((key) => this.#declared.get(key))];
    if (asked.length === 0) return [this.#added];
    const isNamed = (keys: string[]) => Number(keys.some((key) => this.#named.includes(key)));
    const sets = asked
      .toSorted((a, b) => isNamed(b) - isNamed(a))
      .map((keys) => keys.map((key) => this.#declared.get(key)))
      .filter((set) => set.every((each) => each !== undefined))
      .map((set) => [...set, ...this.#added]);
    // Where none is asked for, the added ones alone are a set already.
    if (this.#added.length > 0 && asked.every((keys) => keys.length > 0)) return [...sets, this.#added];
    if (sets.length > 0) return sets;
    throw new Inexpressible(
      `it needs ${asked.flat().join(' or ')}, which is not declared as an API key, Basic, Bearer or OAuth scheme. Add a credential for bearer, basic, header:NAME or query:NAME`,
    );
  }

  #placeOf(scheme: unknown): CredentialPlace | undefined {
    try {
      return placeOf(this.document.resolve(scheme));
    } catch (error) {
      if (error instanceof Inexpressible) return undefined;
      throw error;
    }
  }
}
