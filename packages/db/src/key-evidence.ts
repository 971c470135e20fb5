import type pg from 'pg';
import { hasTable } from './catalog.ts';
import { countSealed } from './secrets.ts';

/** What a database reveals about its master key. A key's mark is the `prefix` of its sealer. */
export interface KeyEvidence {
  /** Somebody has used it, so it has had a key. */
  isUsed: boolean;
  /** Undefined before its first start, and where an earlier release was the last to run. */
  mark: string | undefined;
  /** How many values are stored under each key. */
  sealed: Map<string, number>;
}

/** Works on a database of any release, migrated or not. */
export async function readKeyEvidence(client: pg.ClientBase): Promise<KeyEvidence> {
  const firstOf = async (table: string, column: string) =>
    (await hasTable(client, table))
      ? (await client.query<{ value: string }>(`SELECT ${column} AS value FROM ${table} LIMIT 1`)).rows[0]
          ?.value
      : undefined;
  const mark = await firstOf('installation', 'key_mark');
  const sealed = await countSealed(client);
  const anyRow = mark ?? (await firstOf('tenants', 'id')) ?? (await firstOf('people', 'id'));
  return { isUsed: anyRow !== undefined || sealed.size > 0, mark, sealed };
}

/** Whether one of the keys with these marks is the database's. */
export function usesOneOfKeys(marks: string[], { isUsed, mark, sealed }: KeyEvidence): boolean {
  if (mark) return marks.includes(mark);
  if (sealed.size > 0) return marks.some((each) => sealed.has(each));
  return !isUsed || marks.length > 0;
}
