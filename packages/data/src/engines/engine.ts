import { BerthError } from '@berth/contracts';
import type pg from 'pg';

const ROLLBACK_MS = 2000;

/** The connection was ended, because the work on it took too long. */
export class TimedOut extends Error {}

export interface Connection {
  client: pg.Client;
  /** Rejects with `TimedOut` once the time is up. The work has then been stopped, and its transaction undone. */
  within<T>(ms: number, work: () => Promise<T>): Promise<T>;
}

/** The database that holds projects' tables. */
export interface Engine {
  /** How many statements of one project it runs at a time. */
  readonly share: number;
  /** Makes the project's schema and roles, if they are missing. */
  prepare(projectId: string): Promise<void>;
  remove(projectId: string): Promise<void>;
  /** Nothing else uses the connection meanwhile. A transaction that `work` leaves by throwing is undone. */
  connect<T>(projectId: string, work: (connection: Connection) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** `stop` must end the work, which nobody then waits for. */
export async function raceClock<T>(ms: number, work: Promise<T>, stop: () => unknown): Promise<T> {
  const timedOut = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    timedOut.reject(new TimedOut());
    stop();
  }, ms);
  return await Promise.race([work, timedOut.promise]).finally(() => clearTimeout(timer));
}

/** Resolves to whether the connection is fit for more. After the database's own failure it is not. */
export async function rollBack(client: pg.Client, cause: unknown): Promise<boolean> {
  if (cause instanceof BerthError && cause.code === 'unavailable') return false;
  return await raceClock(ROLLBACK_MS, client.query('ROLLBACK'), () => {}).then(
    () => true,
    () => false,
  );
}
