import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '@berth/contracts';
import { connectToTables, embeddedTablesDir } from '@berth/data';
import {
  appliedMigrations,
  compareMigrations,
  connectTo,
  hasEmbedded,
  type KeyEvidence,
  attachOrOpenEmbedded,
  readKeyEvidence,
  readMigrations,
  type Session,
} from '@berth/db';
import { foldersOf } from '../backup/dump-folders.ts';
import { existingKeys } from '../platform/key-file.ts';
import { keyMismatch, markOf } from '../platform/keys.ts';
import { clockFinding, failure, type Finding, type Findings, ok, warning } from './finding.ts';

const OLDEST_POSTGRES = 15;

interface Server {
  version: string;
  encoding: string;
  now: number;
  mayCreateRoles: boolean;
  mayCreateDatabases: boolean;
}

async function describe({ client }: Session): Promise<Server> {
  const { rows } = await client.query<Server>(
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version, current_setting('server_encoding') AS encoding,
       extract(epoch FROM clock_timestamp())::float8 * 1000 AS now,
       rolsuper OR rolcreaterole AS "mayCreateRoles", rolsuper OR rolcreatedb AS "mayCreateDatabases"
     FROM pg_roles WHERE rolname = current_user`,
  );
  return rows[0] as Server;
}

function serverFinding(check: string, { version, encoding }: Server): Finding {
  const detail = `PostgreSQL ${version}`;
  if (encoding !== 'UTF8')
    return failure(check, `${detail}, in ${encoding}`, "Use a database with ENCODING 'UTF8'.");
  if (Number.parseInt(version) < OLDEST_POSTGRES)
    return warning(check, detail, `Upgrade to ${OLDEST_POSTGRES} or later, which is what is tested.`);
  return ok(check, detail);
}

async function checkMigrations({ client }: Session): Promise<Finding> {
  const applied = await appliedMigrations(client);
  const { pending, edited, unknown } = compareMigrations(applied, await readMigrations());
  if (edited)
    return failure(
      'migrations',
      `${edited.name} differs from the one that the database ran.`,
      'Install Berth again.',
    );
  if (unknown)
    return failure('migrations', `A newer release has applied ${unknown.name}.`, 'Upgrade this node.');
  if (pending.length === 0) return ok('migrations', `All ${applied.length} are applied.`);
  if (applied.length === 0) return ok('migrations', 'The database is empty; the first start sets it up.');
  return warning(
    'migrations',
    `Not yet applied: ${pending.map(({ name }) => name).join(', ')}`,
    'Back up, then start Berth, which applies them.',
  );
}

/** Only a warning, since a gateway needs no folder of files. */
async function checkFiles({ filesDir }: Settings, session: Session): Promise<Finding> {
  const { installs } = await foldersOf(session);
  const missing = installs.filter((path) => !existsSync(join(filesDir, path)));
  if (missing.length === 0)
    return ok('files', `${filesDir} has every installed package (${installs.length}).`);
  return warning(
    'files',
    `${filesDir} lacks ${missing.length} of ${installs.length} installed packages.`,
    "Workers and backups need them. Mount the installation's folder of files at BERTH_FILES_DIR, or deploy those servers again.",
  );
}

async function checkMasterKey(settings: Settings, evidence: KeyEvidence): Promise<Finding> {
  const keys = await existingKeys(settings);
  const mismatch = keyMismatch(settings, keys, evidence);
  if (mismatch) return failure('master key', mismatch.cause, mismatch.remedy);
  const marks = keys.map(markOf);
  let [lost, old, all] = [0, 0, 0];
  for (const [mark, count] of evidence.sealed) {
    all += count;
    if (!marks.includes(mark)) lost += count;
    else if (mark !== marks[0]) old += count;
  }
  if (lost > 0) {
    return failure(
      'master key',
      `${lost} of ${all} stored secrets are under a key that is not here.`,
      'Put that key in BERTH_MASTER_KEY or BERTH_OLD_MASTER_KEYS, or set the secrets again.',
    );
  }
  if (old > 0)
    return warning(
      'master key',
      `${old} of ${all} stored secrets are under an old key.`,
      'Restart Berth, which encrypts them again.',
    );
  return ok(
    'master key',
    marks.length > 0 ? `It matches every stored secret (${all}).` : 'The first start makes one.',
  );
}

export async function* checkDatabase(settings: Settings): Findings {
  const { databaseUrl, pooledDatabaseUrl, dataDir } = settings;
  if (!databaseUrl && !hasEmbedded(dataDir)) {
    yield ok('database', 'Embedded; the first start makes it.');
    yield await checkMasterKey(settings, { isUsed: false, mark: undefined, sealed: new Map() });
    return;
  }
  await using session = databaseUrl
    ? await connectTo({ connectionString: databaseUrl }, settings.databaseSetting)
    : await attachOrOpenEmbedded(dataDir);
  if (pooledDatabaseUrl !== databaseUrl) {
    await using pooled = await connectTo({ connectionString: pooledDatabaseUrl }, 'DATABASE_URL');
    // A pooler reaches the server only for a query.
    await describe(pooled);
  }
  const server = await describe(session);
  yield databaseUrl
    ? serverFinding('database', server)
    : ok('database', `Embedded PostgreSQL ${server.version}`);
  if (databaseUrl) yield clockFinding('PostgreSQL', server.now - Date.now());
  yield await checkMigrations(session);
  yield await checkFiles(settings, session);
  yield await checkMasterKey(settings, await readKeyEvidence(session.client));
}

export async function* checkTables(settings: Settings): Findings {
  const { databaseUrl, dataDatabaseUrl, dataDir } = settings;
  if (!databaseUrl && !dataDatabaseUrl) {
    yield ok(
      'tables',
      hasEmbedded(embeddedTablesDir(dataDir)) ? 'Embedded' : 'Embedded; the first statement makes it.',
    );
    return;
  }
  await using own = await connectToTables(settings);
  await using beside = own
    ? undefined
    : await connectTo({ connectionString: databaseUrl }, settings.databaseSetting);
  const server = await describe((own ?? beside) as Session);
  if (!server.mayCreateRoles)
    yield failure('tables', "Berth's PostgreSQL user cannot make projects' roles.", 'Give it CREATEROLE.');
  else if (own) yield serverFinding('tables', server);
  else if (server.mayCreateDatabases) yield ok('tables', 'The first statement makes their database.');
  else
    yield failure(
      'tables',
      "Berth's PostgreSQL user cannot make their database.",
      'Give it CREATEDB, or set BERTH_DATA_DATABASE_URL.',
    );
}
