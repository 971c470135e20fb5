import { type Reply, Round } from '@berth/contracts';
import type { Database } from '../database.ts';
import { type Query, queryOn, sql } from '../statements.ts';
import { parsed } from './rows.ts';

export interface CallKey {
  projectId: string;
  serverId: string;
  callerId: string;
  idempotencyKey: string;
}

export interface KeyedCall {
  fingerprint: string;
  run: string;
  round: Round | undefined;
  reply: Reply | undefined;
  /** The time since its gateway's last heartbeat. */
  silentMs: number;
}

/** Direct calls by their idempotency keys. A `run` names the one request that may write to a call. */
export class KeyedCallStore {
  readonly #query: Query;

  constructor({ pool }: Pick<Database, 'pool'>) {
    this.#query = queryOn(pool);
  }

  async find({ projectId, serverId, callerId, idempotencyKey }: CallKey): Promise<KeyedCall | undefined> {
    const [row] = await this.#query<
      Omit<KeyedCall, 'round' | 'reply'> & Record<'round' | 'reply', string | null>
    >(sql`
      SELECT fingerprint, run, round, reply, extract(epoch FROM now() - seen_at)::float8 * 1000 AS "silentMs"
      FROM keyed_calls
      WHERE server_id = ${serverId} AND caller_id = ${callerId} AND idempotency_key = ${idempotencyKey} AND project_id = ${projectId}`);
    return (
      row && { ...row, round: Round.optional().parse(parsed(row.round)), reply: parsed<Reply>(row.reply) }
    );
  }

  /** Of two requests with one key, only one begins. */
  async begin(key: CallKey, fingerprint: string, run: string): Promise<boolean> {
    const rows = await this.#query(sql`
      INSERT INTO keyed_calls (project_id, server_id, caller_id, idempotency_key, fingerprint, run, seen_at)
      VALUES (${key.projectId}, ${key.serverId}, ${key.callerId}, ${key.idempotencyKey}, ${fingerprint}, ${run}, now())
      ON CONFLICT DO NOTHING RETURNING run`);
    return rows.length > 0;
  }

  /** Of two requests that answer the questions of run `earlier`, only one continues. */
  async takeOver(earlier: string, run: string): Promise<boolean> {
    const rows = await this.#query(sql`
      UPDATE keyed_calls SET run = ${run}, round = NULL, seen_at = now() WHERE run = ${earlier} RETURNING run`);
    return rows.length > 0;
  }

  async save(run: string, outcome: Reply | Round): Promise<void> {
    const json = JSON.stringify(outcome);
    const [round, reply] = 'questions' in outcome ? [json, null] : [null, json];
    await this.#query(
      sql`UPDATE keyed_calls SET round = ${round}, reply = ${reply}, seen_at = now() WHERE run = ${run}`,
    );
  }

  /** For a call that never began, so that a repeat runs it. */
  async forget(run: string): Promise<void> {
    await this.#query(sql`DELETE FROM keyed_calls WHERE run = ${run}`);
  }

  async heartbeat(runs: string[]): Promise<void> {
    await this.#query(sql`UPDATE keyed_calls SET seen_at = now() WHERE run = ANY (${runs})`);
  }
}
