import type { BodyOf } from '@berth/api-client';
import type { Connection, Secret } from '@berth/contracts';
import type { Key } from './draft.ts';
import { freeName, type Input, variableOf } from './entry.ts';

type SecretBody = BodyOf<'PUT /v1/projects/:pid/secrets/:name'>;
type ConnectionBody = BodyOf<'PUT /v1/projects/:pid/connections/:name'> & { hosts: string[] };

/** Where a key is kept. Without a `body`, that is there already. */
export type PlannedKey = Pick<Key, 'where' | 'name' | 'scheme'> & { from?: string } & (
    | { secret: string; body?: SecretBody }
    | { connection: string; body: ConnectionBody; isNew: boolean; ownValue?: string }
  );

export interface Stored {
  secrets: Secret[];
  connections: Connection[];
  /** The secrets that a server names. */
  secretsInUse: string[];
}

/** Chooses a secret or a connection for each key, so that none takes the place of another. */
export class KeyNames {
  readonly #chosen = new Set<string>();

  constructor(
    private readonly stored: Stored,
    private readonly perPerson: boolean,
  ) {}

  /** Returns the inputs that it lacks, if it cannot be planned without them. */
  plan(slug: string, key: Key): PlannedKey | Input[] {
    const { where, name, scheme, value, input, sealing } = key;
    const place = { where, name, scheme, from: input?.name };
    const existing =
      value === undefined &&
      this.stored.secrets.find((each) => each.name === input?.name && each.available !== false);
    if (existing && !this.perPerson) return { ...place, secret: existing.name };
    const isOwn = key.isPersonal || this.perPerson || value === undefined;
    if (sealing && isOwn && !key.isSetting && (value !== undefined || input))
      return {
        ...place,
        ...this.#connection(slug, { type: 'key', ...sealing, help: input?.description?.slice(0, 1000) }),
        ownValue: value,
      };
    if (existing) return { ...place, secret: existing.name };
    if (value === undefined) return key.missing;
    const note = `Imported for ${slug}, as ${name}`;
    return {
      ...place,
      secret: this.#secret(slug, name, note),
      body: { value, note, hosts: null, ...sealing },
    };
  }

  /** The project's own code gets every secret, in place of a var of that name. So each starts with its server's slug. */
  #secret(slug: string, name: string, note: string): string {
    const [prefix, variable] = [variableOf(slug), variableOf(name)];
    const wanted = `${variable}_`.startsWith(`${prefix}_`) ? variable : `${prefix}_${variable}`;
    const { secrets, secretsInUse } = this.stored;
    // One that an import left behind when it was cut short is that import's to set again.
    const isLeftover = (secret: Secret) =>
      secret.source === 'project' && secret.note === note && !secretsInUse.includes(secret.name);
    return this.#choose(
      freeName(
        /^(\d|BERTH_)/.test(wanted) ? `MCP_${wanted}` : wanted,
        (each) =>
          this.#chosen.has(each) || secrets.some((secret) => secret.name === each && !isLeftover(secret)),
      ),
    );
  }

  #connection(slug: string, body: ConnectionBody) {
    const { hosts, parameter = null, header = parameter ? null : 'authorization' } = body;
    const find = (name: string) => this.stored.connections.find((each) => each.name === name);
    const fits = (each: Connection) =>
      each.type === 'key' &&
      each.hosts.join() === hosts.join() &&
      each.header === header &&
      each.parameter === parameter;
    const isTaken = (name: string) => {
      const found = find(name);
      return this.#chosen.has(name) || (found !== undefined && (!fits(found) || found.servers.length > 0));
    };
    const connection = this.#choose(freeName(slug, isTaken, (count) => `${slug}-${count}`));
    return { connection, body, isNew: !find(connection) };
  }

  #choose(name: string): string {
    this.#chosen.add(name);
    return name;
  }
}
