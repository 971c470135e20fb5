import { hash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { unescape } from 'node:querystring';
import { fillsClientField, isLoopbackHost, matchesHost, SEALED_MARK } from '@berth/contracts';
import { spellingsOf } from '@berth/scrubber';
import { Mask } from './mask.ts';

const MAX_REDIRECTS = 1000;
const MOST_MASKED_VALUES = 4;
const MAX_TOKEN_REQUEST_BYTES = 16 * 1024;
const CLIENT_FIELDS = ['client_id', 'client_secret'] as const;
/** A client follows a redirect at once, or never. */
const REDIRECT_MS = 2000;

/** It needs no escaping in a header or a URL, and is worth nothing outside its sandbox. */
export const placeholderFor = (name: string, owner: string) =>
  `${SEALED_MARK}${name}-${hash('sha256', `${owner} ${name}`).slice(0, 12)}`;

export interface Seal {
  name: string;
  placeholder: string;
  value: string;
  /** Empty for the sandbox's own key, which only the data API accepts. */
  hosts: string[];
  header: string | null;
  parameter: string | null;
  /** Its value is the caller's credential at the connection `name`, and is given for each request. */
  isConnection?: boolean;
}

/** An outbound request, with sealed values filled in where they are allowed. */
export interface PreparedRequest {
  path: string;
  headers: IncomingHttpHeaders;
  /** Set if the reply could hold a sealed value. */
  mask: Mask | undefined;
  /** The caller's credentials that it carries, by connection. */
  credentials: Map<string, string>;
  /** The request follows a redirect from another origin. */
  followsRedirect: boolean;
  /** Why placeholders were left in it. */
  notes: Set<string>;
  /** Set if the body may be an OAuth token request. It takes the whole body, and returns the one to send. */
  fillForm: ((body: Buffer) => Buffer) | undefined;
  /** Call it with each part of the request's body, to add a note for a placeholder there. */
  inspect(part: Buffer): void;
  /** Call it if the reply is a redirect, so that no value is sent where another origin points. */
  redirect(location: string): void;
}

function basicCredentials(value: string): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(value)?.[1];
  return encoded && Buffer.from(encoded, 'base64').toString();
}

const base64 = (text: string) => Buffer.from(text).toString('base64');
const placeOf = ({ header, parameter }: Seal) =>
  [header && `the ${header} header`, parameter && `the query parameter ${parameter}`]
    .filter(Boolean)
    .join(' or ');
const bodyRuleOf = (seal: Seal) => {
  const field = !seal.isConnection && CLIENT_FIELDS.find((each) => fillsClientField(seal, each));
  return field ? `or as ${field} in the form of an OAuth token request` : 'never in a body';
};
const note = ({ name, isConnection }: Seal, reason: string) =>
  `${isConnection ? `The connection ${name}` : name} is sealed, and its placeholder was sent in place of its value: ${reason}.`;

/** Puts sealed values into one sandbox's requests. */
export class Seals {
  /** The targets of recent redirects from another origin. A request to one of them gets no sealed value. */
  readonly #pendingRedirects: { href: string; until: number }[] = [];
  /** By placeholder, then by value. Old values are kept, because a host may echo a credential that has since been refreshed. */
  readonly #spellings = new Map<string, Map<string, [string, string][]>>();

  constructor(private readonly seals: Seal[]) {}

  /** The connections whose credentials this host may receive or echo. */
  connectionsAt(url: URL): string[] {
    return this.seals
      .filter(({ isConnection, hosts }) => isConnection && matchesHost(hosts, url))
      .map(({ name }) => name);
  }

  /** A WebSocket's frames cannot be masked, so nothing is put into its handshake. */
  prepare(
    url: URL,
    given: IncomingHttpHeaders,
    isSocket = false,
    credentials = new Map<string, string>(),
  ): PreparedRequest {
    const seals = this.seals.map((seal) =>
      seal.isConnection ? { ...seal, value: credentials.get(seal.name) ?? '' } : seal,
    );
    const carried = new Map<string, string>();
    const followsRedirect = this.#takeRedirect(url);
    const notes = new Set<string>();
    const headers = { ...given };
    let search = url.search;
    const hidden: [string, string][] = [];
    const reasonToWithhold = ({ hosts }: Seal) => {
      if (hosts.length === 0) return 'it is good only at BERTH_URL';
      if (!matchesHost(hosts, url)) return `it goes only to ${hosts.join(', ')}, and not to ${url.host}`;
      if (url.protocol !== 'https:' && !isLoopbackHost(url.hostname)) return 'it goes only over https';
      if (followsRedirect) return 'this request follows a redirect from elsewhere';
      return isSocket ? 'it is not put into a WebSocket' : undefined;
    };
    const textOf = () => {
      const values = Object.values(headers).map(String);
      return [
        url.pathname,
        search,
        ...values,
        ...values.map((each) => unescape(basicCredentials(each) ?? '')),
      ].join('\n');
    };

    const sent = textOf();
    for (const seal of sent.includes(SEALED_MARK) ? seals : []) {
      if (!sent.includes(seal.placeholder)) continue;
      const obstacle = reasonToWithhold(seal);
      if (!obstacle && seal.isConnection && !seal.value) {
        // Without the header, a service answers as it does to anyone who has not signed in.
        if (seal.header) delete headers[seal.header];
        notes.add(`The caller has no credential at the connection ${seal.name}, so none was sent.`);
        continue;
      }
      if (!obstacle) {
        const before = textOf();
        fillHeader(headers, seal, hidden);
        search = fillQuery(search, seal);
        if (seal.isConnection && textOf() !== before) carried.set(seal.name, seal.value);
      }
      if (textOf().includes(seal.placeholder))
        notes.add(note(seal, obstacle ?? `it goes only in ${placeOf(seal)}`));
    }
    // Masked even if this request did not carry the value: the host may echo it from an earlier request.
    for (const seal of seals) if (matchesHost(seal.hosts, url)) hidden.push(...this.#spellingsOf(seal));

    const clients = seals.filter(
      (seal) =>
        !seal.isConnection &&
        CLIENT_FIELDS.some((field) => fillsClientField(seal, field)) &&
        !reasonToWithhold(seal),
    );

    return {
      path: url.pathname + search,
      headers,
      mask: hidden.length > 0 ? new Mask(hidden) : undefined,
      credentials: carried,
      followsRedirect,
      notes,
      fillForm:
        clients.length > 0 && isSmallForm(headers) ? (body) => fillTokenRequest(body, clients) : undefined,
      inspect: (part) => {
        for (const seal of part.includes(SEALED_MARK) ? this.seals : [])
          if (part.includes(seal.placeholder))
            notes.add(
              note(seal, reasonToWithhold(seal) ?? `it goes only in ${placeOf(seal)}, ${bodyRuleOf(seal)}`),
            );
      },
      redirect: (location) => {
        const next = URL.parse(location, url.href);
        if (!next || (next.origin === url.origin && !followsRedirect)) return;
        next.hash = '';
        if (this.#pendingRedirects.length >= MAX_REDIRECTS) this.#pendingRedirects.shift();
        this.#pendingRedirects.push({ href: next.href, until: performance.now() + REDIRECT_MS });
      },
    };
  }

  #takeRedirect(url: URL): boolean {
    const now = performance.now();
    while ((this.#pendingRedirects[0]?.until ?? Infinity) <= now) this.#pendingRedirects.shift();
    const at = this.#pendingRedirects.findIndex(({ href }) => href === url.href);
    if (at !== -1) this.#pendingRedirects.splice(at, 1);
    return at !== -1;
  }

  #spellingsOf({ placeholder, value }: Seal): [string, string][] {
    const known = this.#spellings.get(placeholder) ?? new Map<string, [string, string][]>();
    this.#spellings.set(placeholder, known);
    if (value && !known.has(value))
      known.set(
        value,
        spellingsOf(value).map((each) => [each, placeholder]),
      );
    const [oldest = ''] = known.keys();
    if (known.size > MOST_MASKED_VALUES) known.delete(oldest);
    return [...known.values()].flat();
  }
}

function fillHeader(
  headers: IncomingHttpHeaders,
  { header, placeholder, value }: Seal,
  hidden: [string, string][],
): void {
  const given = header && headers[header];
  if (!header || typeof given !== 'string') return;
  const parts = basicCredentials(given)?.split(':') ?? [];
  if (parts.some((part) => unescape(part).includes(placeholder))) {
    // OAuth clients escape their id and secret, so an escaped placeholder stands for the escaped value.
    const fill = (part: string) =>
      part !== placeholder && unescape(part) === placeholder
        ? encodeURIComponent(value)
        : part.replaceAll(placeholder, () => value);
    const filled = base64(parts.map(fill).join(':'));
    headers[header] = `Basic ${filled}`;
    hidden.push([filled, base64(placeholder)]);
  } else {
    headers[header] = given.replaceAll(placeholder, () => Buffer.from(value).toString('latin1'));
  }
}

/** The other parameters keep their spelling, which a signature may cover. */
function fillQuery(search: string, { parameter, placeholder, value }: Seal): string {
  return search.replace(/(?<=^\?|&)([^&=]*)=([^&]*)/g, (pair, name: string, given: string) =>
    unescape(name) === parameter
      ? `${name}=${given.replaceAll(placeholder, () => encodeURIComponent(value))}`
      : pair,
  );
}

const isSmallForm = (headers: IncomingHttpHeaders) =>
  /^application\/x-www-form-urlencoded *(;|$)/i.test(headers['content-type'] ?? '') &&
  Number(headers['content-length']) <= MAX_TOKEN_REQUEST_BYTES;

/**
 * The form is re-encoded, so that a host which ignores the content type cannot parse it as JSON with the
 * secret inside a string.
 */
function fillTokenRequest(body: Buffer, seals: Seal[]): Buffer {
  const form = new URLSearchParams(body.toString());
  if (!form.has('grant_type')) return body;
  let isFilled = false;
  for (const field of CLIENT_FIELDS) {
    const seal = seals.find((each) => each.placeholder === form.get(field) && fillsClientField(each, field));
    if (!seal) continue;
    form.set(field, seal.value);
    isFilled = true;
  }
  return isFilled ? Buffer.from(form.toString()) : body;
}
