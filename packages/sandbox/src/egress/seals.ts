import { hash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { unescape } from 'node:querystring';
import { isLoopbackHost, matchesHost } from '@berth/contracts';
import { spellingsOf } from '@berth/scrubber';
import { Mask } from './mask.ts';

const MARK = 'sealed-secret-';
const MOST_REDIRECTS = 1000;
/** A client follows a redirect at once, or never. */
const REDIRECT_MS = 2000;

/** It needs no escaping in a header or a URL, and is worth nothing outside its sandbox. */
export const placeholderFor = (name: string, owner: string) =>
  `${MARK}${name}-${hash('sha256', `${owner} ${name}`).slice(0, 12)}`;

export interface Seal {
  name: string;
  placeholder: string;
  value: string;
  /** None for the sandbox's own key, which only the data API takes. */
  hosts: string[];
  header: string | null;
  parameter: string | null;
}

/** A request as it leaves. */
export interface Passage {
  path: string;
  headers: IncomingHttpHeaders;
  /** Set if the reply could hold a sealed value. */
  mask: Mask | undefined;
  /** Why placeholders were left in it. */
  notes: Set<string>;
  /** Is shown its body, a part at a time. */
  inspect(part: Buffer): void;
  /** Is told where its reply redirects to. */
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
const note = ({ name }: Seal, reason: string) =>
  `${name} is sealed, and its placeholder was sent in place of its value: ${reason}.`;

/** Puts sealed values into one sandbox's requests. */
export class Seals {
  /** Where replies have sent the client on to, from another origin, and until when that counts. One for each reply. */
  readonly #detours: { href: string; until: number }[] = [];
  readonly #spellings = new Map<Seal, [string, string][]>();

  constructor(private readonly seals: Seal[]) {}

  /** A WebSocket's frames cannot be masked, so nothing is put into its handshake. */
  prepare(url: URL, given: IncomingHttpHeaders, isSocket = false): Passage {
    const isDetour = this.#takeDetour(url);
    const notes = new Set<string>();
    const headers = { ...given };
    let search = url.search;
    const hidden: [string, string][] = [];
    const obstacleTo = ({ hosts }: Seal) => {
      if (hosts.length === 0) return 'it is good only at BERTH_URL';
      if (!matchesHost(hosts, url)) return `it goes only to ${hosts.join(', ')}, and not to ${url.host}`;
      if (url.protocol !== 'https:' && !isLoopbackHost(url.hostname)) return 'it goes only over https';
      if (isDetour) return 'this request follows a redirect from elsewhere';
      return isSocket ? 'it is not put into a WebSocket' : undefined;
    };
    const textOf = () => {
      const values = Object.values(headers).map(String);
      return [url.pathname, search, ...values, ...values.map(basicCredentials)].join('\n');
    };

    const sent = textOf();
    for (const seal of sent.includes(MARK) ? this.seals : []) {
      if (!sent.includes(seal.placeholder)) continue;
      const obstacle = obstacleTo(seal);
      if (!obstacle) {
        fillHeader(headers, seal, hidden);
        search = fillQuery(search, seal);
      }
      if (textOf().includes(seal.placeholder))
        notes.add(note(seal, obstacle ?? `it goes only in ${placeOf(seal)}`));
    }
    // Whether or not this request carried the value: the host may have kept it from an earlier one.
    for (const seal of this.seals) if (matchesHost(seal.hosts, url)) hidden.push(...this.#spellingsOf(seal));

    return {
      path: url.pathname + search,
      headers,
      mask: hidden.length > 0 ? new Mask(hidden) : undefined,
      notes,
      inspect: (part) => {
        for (const seal of part.includes(MARK) ? this.seals : [])
          if (part.includes(seal.placeholder))
            notes.add(note(seal, obstacleTo(seal) ?? `it goes only in ${placeOf(seal)}, never in a body`));
      },
      redirect: (location) => {
        const next = URL.parse(location, url.href);
        if (!next || (next.origin === url.origin && !isDetour)) return;
        next.hash = '';
        if (this.#detours.length >= MOST_REDIRECTS) this.#detours.shift();
        this.#detours.push({ href: next.href, until: performance.now() + REDIRECT_MS });
      },
    };
  }

  #takeDetour(url: URL): boolean {
    const now = performance.now();
    while ((this.#detours[0]?.until ?? Infinity) <= now) this.#detours.shift();
    const at = this.#detours.findIndex(({ href }) => href === url.href);
    if (at !== -1) this.#detours.splice(at, 1);
    return at !== -1;
  }

  #spellingsOf(seal: Seal): [string, string][] {
    const pairs =
      this.#spellings.get(seal) ?? spellingsOf(seal.value).map((each) => [each, seal.placeholder]);
    this.#spellings.set(seal, pairs);
    return pairs;
  }
}

function fillHeader(
  headers: IncomingHttpHeaders,
  { header, placeholder, value }: Seal,
  hidden: [string, string][],
): void {
  const given = header && headers[header];
  if (!header || typeof given !== 'string') return;
  const credentials = basicCredentials(given);
  if (credentials?.includes(placeholder)) {
    const filled = base64(credentials.replaceAll(placeholder, () => value));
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
