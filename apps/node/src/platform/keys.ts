import { hkdfSync } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Settings, SetupError } from '@berth/contracts';
import { type Database, usesOneOfKeys, type KeyEvidence, readKeyEvidence, reseal, Sealer } from '@berth/db';
import type { Logger } from '@berth/telemetry';
import { writePrivateFile } from '../private-file.ts';
import { existingKeys, masterKeyFile, newKey, keyLocation, readKeyFile, writeKeyFile } from './key-file.ts';

export const adminTokenFile = (dataDir: string) => join(dataDir, 'admin-token');

const derive = (master: string, purpose: string) =>
  Buffer.from(hkdfSync('sha256', Buffer.from(master, 'base64'), '', `berth ${purpose}`, 32));

/** Identifies a master key without revealing it. Every value sealed under the key starts with this. */
export const markOf = (master: string) => new Sealer(derive(master, 'sealing')).prefix;

/** Undefined if one of `keys` is the database's, or if it has none yet. */
export function keyMismatch(settings: Settings, keys: string[], evidence: KeyEvidence) {
  if (usesOneOfKeys(keys.map(markOf), evidence)) return undefined;
  const place = keyLocation(settings);
  const ifLost = 'If that key is lost for good, run `berth rotate-key --lost` and set every secret again.';
  return keys.length === 0
    ? {
        cause: `${place} is missing, but the database holds data that is under a master key.`,
        remedy: `Put the file back (a backup's .key file is a copy), or set BERTH_MASTER_KEY. ${ifLost}`,
      }
    : {
        cause: `The database is under another master key than the one in ${place}.`,
        remedy: `Use that key, or add it to BERTH_OLD_MASTER_KEYS to change keys. ${ifLost}`,
      };
}

async function requireRightKey(settings: Settings, keys: string[], { pool }: Database): Promise<void> {
  const client = await pool.connect();
  const evidence = await readKeyEvidence(client).finally(() => client.release());
  const mismatch = keyMismatch(settings, keys, evidence);
  if (mismatch) throw new SetupError(`${mismatch.cause} ${mismatch.remedy}`);
}

/** The master key, then the old keys. A key is generated only for a database that has never had one. */
async function verifiedKeys(settings: Settings, database: Database): Promise<[string, ...string[]]> {
  const existing = await existingKeys(settings);
  await requireRightKey(settings, existing, database);
  const [master = newKey(), ...old] = existing;
  if (existing.length === 0) await writeKeyFile(masterKeyFile(settings.dataDir), [master]);
  const data = { keyMark: markOf(master) };
  const { count } = await database.prisma.installation.createMany({ data, skipDuplicates: true });
  // Another node may have just initialised the database with another key.
  if (count === 0) await requireRightKey(settings, [master, ...old], database);
  return [master, ...old];
}

/** Every key derives from the master key, so nodes that share it agree on all of them. Also completes a rotation. */
export async function loadKeys(settings: Settings, database: Database, log: Logger) {
  const { prisma, pool } = database;
  const [master, ...old] = await verifiedKeys(settings, database);
  const sealer = new Sealer(
    derive(master, 'sealing'),
    old.map((key) => derive(key, 'sealing')),
  );
  const { resealed, lost } = await reseal(pool, sealer);
  if (resealed > 0) log.info({ secrets: resealed }, 'encrypted secrets under the new master key');
  if (lost > 0)
    log.error(
      { secrets: lost },
      'secrets were stored under another master key; put it in BERTH_OLD_MASTER_KEYS, or set them again',
    );
  const keyMark = markOf(master);
  await prisma.installation.updateMany({ where: { keyMark: { not: keyMark } }, data: { keyMark } });
  const file = masterKeyFile(settings.dataDir);
  if (!settings.masterKey && (await readKeyFile(file)).length > 1) await writeKeyFile(file, [master]);
  return {
    sealer,
    keys: {
      adminToken: settings.adminToken ?? `berth_${derive(master, 'admin token').toString('base64url')}`,
      signingKey: derive(master, 'signing'),
    },
    linkKey: derive(master, 'worker link'),
    tablesKey: derive(master, 'tables'),
  };
}

/** Writes only what has changed, so that a start needs no free space for it. */
export async function saveAdminToken(dataDir: string, token: string): Promise<void> {
  const [file, text] = [adminTokenFile(dataDir), `${token}\n`];
  if ((await readFile(file, 'utf8').catch(() => undefined)) !== text) await writePrivateFile(file, text);
}
