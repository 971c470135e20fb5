import type { Sql } from './sql.ts';

/** The third argument of a function's `fetch`. */
export interface FunctionContext {
  /** Runs one statement on the project's tables. */
  readonly sql: Sql;
  /** Keeps the call alive for this work after its response has been sent. */
  readonly waitUntil: (work: Promise<unknown>) => void;
}
