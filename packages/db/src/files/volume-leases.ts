import { randomBytes } from 'node:crypto';
import { BerthError } from '@berth/contracts';
import type { Database } from '../database.ts';
import { isForeignKeyError } from '../errors.ts';
import { type Query, queryOn, sql } from '../statements.ts';

export interface VolumeOwner {
  serverId: string;
  /** The caller's identity. Empty where the state is shared. */
  owner: string;
  kind: string;
  name: string;
}

interface Sized {
  id: string;
  bytes: number;
}

/** One worker's right to write to volumes. Only the database's clock is used. */
export class VolumeLeases {
  readonly #query: Query;

  constructor(
    { pool }: Pick<Database, 'pool'>,
    private readonly holder: string,
    private readonly leaseMs: number,
  ) {
    this.#query = queryOn(pool);
  }

  /** Makes the volume if need be. Undefined while another worker holds it, unless `force` is set. */
  async claim({ serverId, owner, kind, name }: VolumeOwner, force: boolean): Promise<Sized | undefined> {
    const [granted] = await this.#query<Sized>(sql`
      INSERT INTO volumes AS old (id, server_id, owner, owner_kind, owner_name, holder, held_until, used_at)
      VALUES (${randomBytes(10).toString('hex')}, ${serverId}, ${owner}, ${kind}, ${name}, ${this.holder}, ${this.#until}, now())
      ON CONFLICT (server_id, owner) DO UPDATE
        SET holder = excluded.holder, held_until = excluded.held_until, owner_name = excluded.owner_name, used_at = now()
        WHERE ${force} OR old.holder IS NULL OR old.holder = excluded.holder OR old.held_until < now()
      RETURNING id, bytes::float8`).catch((error: unknown) => {
      throw isForeignKeyError(error) ? new BerthError('not_found', 'The server has been deleted.') : error;
    });
    return granted;
  }

  /** Also stores their sizes. A volume that has been deleted is not in the result. */
  async renew(volumes: Sized[]): Promise<Map<string, 'held' | 'lost'>> {
    if (volumes.length === 0) return new Map();
    const ids = volumes.map(({ id }) => id);
    const rows = await this.#query<{ id: string; state: 'held' | 'lost' }>(sql`
      WITH renewed AS (
        UPDATE volumes SET held_until = ${this.#until}, bytes = given.bytes, used_at = now()
        FROM unnest(${ids}::text[], ${volumes.map(({ bytes }) => bytes)}::bigint[]) AS given (id, bytes)
        WHERE volumes.id = given.id AND holder = ${this.holder} RETURNING volumes.id
      )
      SELECT id, CASE WHEN id IN (SELECT id FROM renewed) THEN 'held' ELSE 'lost' END AS state
      FROM volumes WHERE id = ANY (${ids})`);
    return new Map(rows.map(({ id, state }) => [id, state]));
  }

  async release({ id, bytes }: Sized): Promise<void> {
    await this.#query(sql`
      UPDATE volumes SET holder = NULL, held_until = NULL, bytes = ${bytes}, used_at = now()
      WHERE id = ${id} AND holder = ${this.holder}`);
  }

  get #until() {
    return sql`now() + make_interval(secs => ${this.leaseMs / 1000})`;
  }
}
