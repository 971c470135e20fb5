import type { PlannedCredential, PlannedTool } from '@berth/contracts';
import { type AccessTokens, basic } from './access-tokens.ts';
import type { SentCredential } from './request.ts';

export type Secrets = Readonly<Record<string, string | undefined>>;

const namesOf = ({ secret, client }: PlannedCredential) => (client ? [client.idSecret, secret] : [secret]);

/** The credentials of one call: the first set whose secrets are all there. */
export class Credentials {
  /** The access tokens that this call has used. The platform does not know them, so it cannot scrub them. */
  readonly tokens = new Set<string>();
  readonly #chosen: PlannedCredential[];

  constructor(
    private readonly security: PlannedTool['security'],
    private readonly secrets: Secrets,
    private readonly accessTokens: AccessTokens,
    private readonly signal: AbortSignal,
  ) {
    this.#chosen =
      security.find((set) => set.length > 0 && set.flatMap(namesOf).every((name) => secrets[name])) ?? [];
  }

  /** The secrets that are in use. */
  get values(): string[] {
    return this.#chosen.map(({ secret }) => this.#valueOf(secret));
  }

  /** For a 401 or a 403. */
  get advice(): string {
    const sets = this.security.map((set) => set.flatMap(namesOf).join(' and ')).filter(Boolean);
    return sets.length > 0 && this.#chosen.length === 0
      ? `No credentials were sent. A person must set the secret ${sets.join(', or ')}.`
      : '';
  }

  /** Asked a second time, it replaces the token that it gave the first time. */
  toSend(): Promise<SentCredential[]> {
    return Promise.all(this.#chosen.map(async (each) => ({ ...each, text: await this.#textOf(each) })));
  }

  async #textOf({ scheme, secret, client }: PlannedCredential): Promise<string> {
    const value = this.#valueOf(secret);
    if (!client) return scheme === 'Basic' ? basic(value) : scheme ? `${scheme} ${value}` : value;
    const own = { ...client, id: this.#valueOf(client.idSecret), secret: value, secretName: secret };
    const token = await this.accessTokens.get(own, this.signal, [...this.tokens].at(-1));
    this.tokens.add(token);
    return `Bearer ${token}`;
  }

  #valueOf(name: string): string {
    const value = this.secrets[name]?.trim() ?? '';
    if (/\p{Cc}/u.test(value)) throw new Error(`The secret ${name} has a line break in it. Set it again.`);
    return value;
  }
}
