import { BerthError, formatBytes, type Limits, type SqlResult, STATEMENT_CUT_OFF } from '@berth/contracts';
import { IS_DISK_FULL, isDiskFull, isOutage, storageFull } from '@berth/db';
import pg from 'pg';
import Cursor from 'pg-cursor';
import { nestsDeeperThan } from '@berth/exact-json';
import { type Connection, TimedOut } from './engines/engine.ts';
import { withJsonArrays } from './json-arrays.ts';
import { type Access, beginAs, tablesIn } from './roles.ts';
import { CHANGES, COUNT_CHANGES_AT_ONCE, type Excess, type Extent, type Room } from './room.ts';
import type { Statement } from './subset/check.ts';
import { asObjects, columnsIfHidden, JSON_TYPES } from './values.ts';

const TIMED_OUT = '57014';
const NOT_PERMITTED = '42501';
const INTERNAL = 'XX';
const DUPLICATE = '23505';

export interface Job {
  projectId: string;
  access: Access;
  statement: Statement;
  values: unknown[];
  /** What the project's tables may take up. */
  mostBytes: number;
}

interface Usage extends Extent {
  tables: number;
  isDiskFull: boolean;
}

/** One statement, in a transaction of its own, within the limits on time, rows and storage. */
export class Execution {
  readonly #client: pg.Client;
  readonly #clock: 'sql_ms' | 'sql_visitor_ms';
  #stage: 'unsent' | 'sent' | 'committing' = 'unsent';

  constructor(
    private readonly connection: Connection,
    private readonly job: Job,
    private readonly limits: Limits,
    private readonly room: Room,
  ) {
    this.#client = connection.client;
    this.#clock = job.access === 'owner' ? 'sql_ms' : 'sql_visitor_ms';
  }

  async run(): Promise<SqlResult> {
    try {
      const first = await this.#attempt();
      if ('rows' in first) return first;
      if (!(await this.#tidy(() => this.room.make(this.#client, first, this.job.mostBytes))))
        throw this.#overLimit();
      const second = await this.#attempt();
      if ('rows' in second) return second;
      await this.#tidy(() => this.room.vacuum(this.#client));
      throw this.#overLimit();
    } catch (error) {
      throw this.#explained(error);
    }
  }

  /** Commits, unless the tables would be too large. The commit is not timed, so that no timeout leaves it in doubt. */
  async #attempt(): Promise<SqlResult | Excess> {
    const { projectId, access, statement, mostBytes } = this.job;
    const { data_tables } = this.limits;
    const onlyAdds = !statement.mayFree;
    await this.#client.query(`${beginAs(projectId, access)}; ${onlyAdds ? '' : COUNT_CHANGES_AT_ONCE}`);
    const before = statement.mayGrow ? await this.#usage() : undefined;
    if (before?.isDiskFull) throw storageFull();
    const undo = async (excess: Excess) => this.#client.query('ROLLBACK').then(() => excess);
    if (before && !this.room.admits(before, onlyAdds, mostBytes))
      return await undo({ before, growth: 0, onlyAdds });
    this.#stage = 'sent';
    const result = await this.connection.within(this.limits[this.#clock], async () => {
      const read = await this.#read();
      if (statement.mayGrow || statement.operation !== 'SELECT')
        await this.#client.query('SET CONSTRAINTS ALL IMMEDIATE');
      return read;
    });
    if (before) {
      const after = await this.#usage();
      if (after.tables > Math.max(before.tables, data_tables))
        throw new BerthError(
          'quota_exceeded',
          `A project may have ${data_tables} tables (data_tables). Drop one.`,
        );
      if (after.bytes > Math.max(before.bytes, mostBytes))
        return await undo({ before, growth: after.bytes - before.bytes, onlyAdds });
    }
    this.#stage = 'committing';
    await this.#client.query('COMMIT');
    return result;
  }

  async #read(): Promise<SqlResult> {
    const { sql_rows, result_bytes, json_depth } = this.limits;
    const tooMuch = (limit: string) =>
      new BerthError(
        'too_large',
        `The result is over the limit of ${limit}. Nothing was changed. Ask for less, with LIMIT.`,
      );
    const { text } = this.job.statement;
    const values = await withJsonArrays(this.#client, text, this.job.values);
    // One row can be larger than this process could hold, so bytes are counted as they arrive.
    const { stream } = this.#client.connection;
    let bytes = 0;
    const count = ({ length }: Buffer) => {
      if ((bytes += length) > result_bytes)
        stream.destroy(tooMuch(`${formatBytes(result_bytes)} (result_bytes)`));
    };
    stream.on('data', count);
    const cursor = this.#client.query(new Cursor(text, values, { types: JSON_TYPES, rowMode: 'array' }));
    const { rows, fields, rowCount, command } = await new Promise<pg.QueryResult>((resolve, reject) =>
      cursor.read(sql_rows + 1, (error, _rows, result) => (error ? reject(error) : resolve(result))),
    ).finally(() => stream.off('data', count));
    if (rows.length > sql_rows) {
      await cursor.close();
      throw tooMuch(`${sql_rows} rows (sql_rows)`);
    }
    // This is all that PGlite shows of a stack overflow.
    if (!command) throw new Error('The statement was dropped.');
    if (nestsDeeperThan(rows, json_depth)) throw tooMuch(`${json_depth} levels (json_depth)`);
    const names = fields.map(({ name }) => name);
    return { rows: asObjects(names, rows), row_count: rowCount ?? 0, ...columnsIfHidden(names) };
  }

  async #usage(): Promise<Usage> {
    const { rows } = await this.#client.query<Usage>(
      `SELECT coalesce(sum(pg_total_relation_size(c.oid)), 0)::float8 AS bytes, count(*)::int AS tables,
         ${CHANGES} AS changes, ${IS_DISK_FULL} AS "isDiskFull"
       FROM ${tablesIn(this.job.projectId)}`,
    );
    return rows[0] as Usage;
  }

  /** Indexes run the project's expressions, so this is timed too. */
  #tidy<T>(work: () => Promise<T>): Promise<T> {
    return this.connection.within(this.limits.sql_ms, work);
  }

  #overLimit(): BerthError {
    return new BerthError(
      'quota_exceeded',
      `This would take the project's tables past ${formatBytes(this.job.mostBytes)} (data_bytes, or the tenant's storage_bytes). Delete rows or drop a table.`,
    );
  }

  #explained(error: unknown): unknown {
    if (error instanceof BerthError) return error;
    if (isDiskFull(error)) return storageFull();
    if (error instanceof TimedOut || (error as pg.DatabaseError).code === TIMED_OUT) {
      const detail = `The statement ran past ${this.limits[this.#clock]} ms (${this.#clock}), and changed nothing. Add an index, or do less at once.`;
      return new BerthError('sql_timeout', detail);
    }
    if (isOutage(error)) {
      const detail = {
        unsent:
          "The database for projects' tables cannot be reached, and the statement was not sent. Try again.",
        sent: `${STATEMENT_CUT_OFF}, which changed nothing. Try again; if that fails too, it may be too large or nest too deeply.`,
        committing: `${STATEMENT_CUT_OFF}. Check whether it took effect.`,
      }[this.#stage];
      // `retryAfterSeconds` tells a worker that the statement is safe to send again.
      return new BerthError(
        'unavailable',
        detail,
        this.#stage === 'committing' ? {} : { retryAfterSeconds: 1 },
      );
    }
    if (!(error instanceof pg.DatabaseError) || error.code?.startsWith(INTERNAL)) {
      const detail =
        'The database failed during the statement, which may be too large or nest too deeply. Check whether it took effect.';
      return new BerthError('unavailable', detail);
    }
    const { code, message, detail, hint } = error;
    if (code === NOT_PERMITTED)
      return new BerthError('forbidden', `${message}: its preset does not allow this.`);
    // The detail quotes rows, which a visitor may have no right to read.
    const said = [`${message} (${code}).`, this.job.access === 'owner' && detail, hint]
      .filter(Boolean)
      .join(' ');
    return new BerthError('sql_failed', said, code === DUPLICATE ? { status: 409 } : {});
  }
}
