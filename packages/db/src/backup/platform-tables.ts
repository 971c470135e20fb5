import { SetupError } from '@berth/contracts';
import type pg from 'pg';
import { tablesOf } from '../catalog.ts';
import { applyPending, lockMigrations, type MigrationMark, readMigrations } from '../migrate.ts';
import { dumpSchema, loadRecord, DUMP_SETTINGS, type TableRecord } from './rows.ts';
import { interruptUnrepeatableTasks } from './unrepeatable-tasks.ts';
import { dropWaitingDeliveries } from './waiting-deliveries.ts';
import { withWholeEnums } from './whole-enums.ts';

/** A restore fills these itself: the first by migrating, and the sums of stored bytes through their triggers. */
const LEFT_OUT = new Set(['_prisma_migrations', 'storage_changes', 'storage_totals']);

const migrationsToRun = async () => withWholeEnums(await readMigrations());

async function ownSchema(client: pg.ClientBase): Promise<string> {
  const { rows } = await client.query<{ name: string }>('SELECT current_schema() AS name');
  return rows[0]?.name ?? 'public';
}

/** The queue has a schema of its own, and is left out: workers fill it again from `tasks`. */
export async function* dumpPlatform(client: pg.ClientBase): AsyncGenerator<TableRecord> {
  const tables = (await tablesOf(client)).filter((name) => !LEFT_OUT.has(name));
  yield* dumpSchema(client, await ownSchema(client), tables);
}

/** Fills an empty database in one transaction, which a lost connection undoes. */
export class PlatformLoader {
  private constructor(
    private readonly client: pg.ClientBase,
    private readonly schema: string,
    private readonly foreignKeys: string[],
  ) {}

  /** Makes the tables as they were after `applied`, from this release's own files. */
  static async begin(client: pg.ClientBase, applied: MigrationMark[]): Promise<PlatformLoader> {
    await client.query(`BEGIN; SET LOCAL berth.restoring = on; ${DUMP_SETTINGS}`);
    await lockMigrations(client);
    if ((await tablesOf(client)).length > 0) {
      throw new SetupError(
        'The database is not empty. Restore into a new BERTH_DATA_DIR or a new PostgreSQL database, before Berth first starts on it.',
      );
    }
    const names = new Set(applied.map(({ name }) => name));
    await applyPending(
      client,
      (await migrationsToRun()).filter(({ name }) => names.has(name)),
    );
    // Foreign keys form cycles, so they are dropped while rows load.
    const { rows } = await client.query<{ drop: string; add: string }>(
      `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
         format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(c.oid)) AS add
       FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace
       WHERE contype = 'f' AND nspname = current_schema() ORDER BY c.oid`,
    );
    for (const { drop } of rows) await client.query(drop);
    return new PlatformLoader(
      client,
      await ownSchema(client),
      rows.map(({ add }) => add),
    );
  }

  load(record: TableRecord): Promise<void> {
    return loadRecord(this.client, this.schema, record);
  }

  /** Resolves to the names of the migrations that the backup had not run, and the number of tasks that were ended. */
  async commit(): Promise<{ migrated: string[]; interrupted: number }> {
    for (const add of this.foreignKeys) await this.client.query(add);
    const migrated = await applyPending(this.client, await migrationsToRun());
    const interrupted = await interruptUnrepeatableTasks(this.client);
    await dropWaitingDeliveries(this.client);
    // These leases belong to workers of the installation that was backed up.
    await this.client.query('UPDATE volumes SET holder = NULL, held_until = NULL WHERE holder IS NOT NULL');
    await this.client.query('COMMIT');
    return { migrated, interrupted };
  }
}
