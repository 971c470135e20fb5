import { interrupted } from '@berth/contracts';
import type pg from 'pg';
import { UNFINISHED } from '../tasks/rows.ts';

const RESTORED = interrupted(
  'The call was unfinished when a backup was made, and Berth has been restored from it. It may have run since, in part or whole, and was not run again.',
);

/** The installation went on after its backup, so any unfinished task may have run. Resolves to how many ended. */
export async function interruptUnrepeatableTasks(client: pg.ClientBase): Promise<number> {
  const { rowCount } = await client.query(
    `UPDATE tasks SET status = 'interrupted', reply = $1, questions = NULL, parked = false,
       revision = revision + 1, updated_at = now(), finished_at = now()
     WHERE status = ANY ($2::task_status[]) AND most_attempts = 1`,
    [JSON.stringify(RESTORED), UNFINISHED],
  );
  return rowCount ?? 0;
}
