/** OAuth's client credentials grant (RFC 6749, 4.4). */
import type { OAuthClientPlan } from '@berth/contracts';
import { SEALED_MARK } from '@berth/contracts/wire-names';
import { base64Of, utf8 } from './files.ts';
import { redacted } from './redaction.ts';
import { escapeAll, isNested, textOf } from './spelling.ts';

export interface OAuthClient extends OAuthClientPlan {
  id: string;
  secret: string;
  /** The name of the secret. */
  secretName: string;
}

interface Token {
  value: string;
  renewAt: number;
}

/** How a client proves itself. Without `authorization`, it does so in the body. */
interface Proof {
  authorization?: string;
}

const RENEW_BEFORE_MS = 60_000;

export const basic = (credentials: string) => `Basic ${base64Of(utf8(credentials))}`;

const isSealed = (value: string) => value.startsWith(SEALED_MARK);
/** The proxy fills an escaped placeholder with the escaped value. */
const escaped = (value: string) => (isSealed(value) ? value.replaceAll('-', '%2D') : escapeAll(value));

/** A document does not say which of these its provider takes. The first is the standard's. */
function proofsOf({ id, secret }: OAuthClient): Proof[] {
  const headers = new Set([basic(`${escaped(id)}:${escaped(secret)}`), basic(`${id}:${secret}`)]);
  return [...Array.from(headers, (authorization) => ({ authorization })), {}];
}

async function fieldsOf(response: Response): Promise<Record<string, unknown>> {
  const text = await response.text();
  try {
    const fields: unknown = JSON.parse(text);
    return isNested(fields) ? { ...fields } : {};
  } catch {
    return Object.fromEntries(new URLSearchParams(text));
  }
}

async function ask(client: OAuthClient, { authorization }: Proof, signal: AbortSignal) {
  const { tokenUrl, parameters, id, secret } = client;
  const inBody = !authorization && { client_id: id, client_secret: secret };
  const response = await fetch(tokenUrl, {
    method: 'POST',
    headers: {
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
      'user-agent': 'Berth',
      ...(authorization && { authorization }),
    },
    body: new URLSearchParams({ grant_type: 'client_credentials', ...parameters, ...inBody }).toString(),
    // A redirect would take the secret along.
    redirect: 'manual',
    signal,
  }).catch((error: Error) => {
    throw new Error(`No OAuth token could be got from ${tokenUrl}: ${error.message}`);
  });
  return { status: response.status, fields: await fieldsOf(response) };
}

/** Only the two fields that are meant for people, since the others may hold a token. */
function refusal(client: OAuthClient, { status, fields }: Awaited<ReturnType<typeof ask>>): Error {
  const { tokenUrl, idSecret, secretName, id, secret } = client;
  const said = [fields.error, fields.error_description].filter((each) => typeof each === 'string').join(': ');
  const sent = proofsOf(client).flatMap(({ authorization }) => authorization?.slice('Basic '.length) ?? []);
  const cause = redacted(said, [secret, id, ...sent]).slice(0, 500) || 'no access_token';
  const sealing = [id, secret].some(isSealed)
    ? ' If they are sealed, it must be for that host. For a provider that takes them only in the body, give them names that end in CLIENT_ID and CLIENT_SECRET, or seal them with --parameter client_id and --parameter client_secret.'
    : '';
  const advice =
    status < 500 && status !== 429 ? ` Check the secrets ${idSecret} and ${secretName}.${sealing}` : '';
  return new Error(`No OAuth token could be got from ${tokenUrl}: HTTP ${status}, ${cause}.${advice}`);
}

/** One sandbox's tokens. They are kept nowhere else. */
export class AccessTokens {
  readonly #tokens = new Map<string, Token>();
  /** Calls that need a token at the same time share one request. */
  readonly #requests = new Map<string, { token: Promise<Token>; signal: AbortSignal }>();
  /** The index of the proof that each provider last took. */
  readonly #proofs = new Map<string, number>();

  /** `refused` is a token that the API has just turned down. */
  async get(client: OAuthClient, signal: AbortSignal, refused?: string): Promise<string> {
    const key = JSON.stringify(client);
    const held = this.#tokens.get(key);
    if (held && held.value !== refused && Date.now() < held.renewAt) return held.value;
    const request = this.#requests.get(key) ?? {
      token: this.#request(client, signal).finally(() => this.#requests.delete(key)),
      signal,
    };
    this.#requests.set(key, request);
    try {
      const token = await request.token;
      this.#tokens.set(key, token);
      return token.value;
    } catch (error) {
      // The call that made the request was cancelled, and this one was not.
      if (request.signal.aborted && !signal.aborted) return await this.get(client, signal, refused);
      throw error;
    }
  }

  async #request(client: OAuthClient, signal: AbortSignal): Promise<Token> {
    const known = this.#proofs.get(client.tokenUrl);
    const proofs = [...proofsOf(client).entries()].toSorted(
      ([a], [b]) => Number(b === known) - Number(a === known),
    );
    const refusals: Error[] = [];
    for (const [index, proof] of proofs) {
      const askedAt = Date.now();
      const answer = await ask(client, proof, signal);
      const { access_token: value, expires_in: seconds = null } = answer.fields;
      if (answer.status < 300 && typeof value === 'string' && /^[ -~]+$/.test(value)) {
        this.#proofs.set(client.tokenUrl, index);
        const lifeMs = Number(textOf(seconds)) * 1000 || Infinity;
        return { value, renewAt: askedAt + lifeMs - Math.min(RENEW_BEFORE_MS, lifeMs / 4) };
      }
      refusals.push(refusal(client, answer));
      if (answer.status >= 500 || answer.status === 429) break;
    }
    throw new Error([...new Set(refusals.map(({ message }) => message))].join('\n'));
  }
}
