import { BerthError, SetupError } from '@berth/contracts';
import type pg from 'pg';

const DISK_FULL = '53100';

/** True in an embedded database whose disk counts as full. A PostgreSQL server never sets it. */
export const FULL_DISK_SETTING = 'berth.storage_full';
export const IS_DISK_FULL = `coalesce(current_setting('${FULL_DISK_SETTING}', true) = 'true', false)`;

export const storageFull = () =>
  new BerthError(
    'storage_full',
    "Berth's disk is nearly full (disk_reserve_mb), so this was not stored. Reading and deleting still work. Delete what you do not need, or ask the operator to free space; writing then resumes by itself.",
  );

/** The disk is too full to create or start an embedded database. */
export class NoRoomToStart extends SetupError {}

/** An error of `pg`'s, or one of the layers that Prisma puts around it. */
export interface Wrapped {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

export function isDiskFull(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, originalCode, cause, meta } = error as Wrapped;
  return (
    error instanceof NoRoomToStart ||
    (originalCode ?? code) === DISK_FULL ||
    isDiskFull(meta?.driverAdapterError ?? cause)
  );
}

/** A keyed call's reply of this size is kept however little room there is. It is hardly more than its row. */
export const SMALL_REPLY_BYTES = 2048;

/** The writes that a full disk refuses. Others work, so that people can sign in and delete, and tasks can end. */
const REFUSED: [table: string, events: string, condition?: string][] = [
  ['tasks', 'INSERT'],
  ['keyed_calls', 'INSERT'],
  // Unlike tasks' replies, these are refused: thousands of direct calls may be running.
  [
    'keyed_calls',
    'UPDATE',
    `octet_length(NEW.reply) > ${SMALL_REPLY_BYTES} AND NEW.reply IS DISTINCT FROM OLD.reply`,
  ],
  ['versions', 'INSERT'],
  ['functions', 'INSERT OR UPDATE'],
  ['traces', 'INSERT'],
  ['trace_parts', 'INSERT'],
  ['trace_packs', 'INSERT'],
  ['trace_facets', 'INSERT'],
  ['open_spans', 'INSERT'],
];

/** Triggers, so that no write can skip the check. Only the embedded database gets them. */
export async function refuseNewDataWhenFull(client: pg.ClientBase): Promise<void> {
  const triggers = REFUSED.map(
    ([
      table,
      events,
      condition = 'true',
    ]) => `CREATE OR REPLACE TRIGGER full_disk_${events.split(' ')[0]} BEFORE ${events} ON ${table}
      FOR EACH ROW WHEN (${IS_DISK_FULL} AND ${condition}) EXECUTE FUNCTION refuse_on_full_disk()`,
  );
  await client.query(`CREATE OR REPLACE FUNCTION refuse_on_full_disk() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE 'the disk is nearly full (disk_reserve_mb)' USING ERRCODE = '${DISK_FULL}'; END $$;
    ${triggers.join(';')}`);
}
