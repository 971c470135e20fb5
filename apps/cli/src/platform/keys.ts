import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MasterKey, type Settings, SetupError } from '@berth/contracts';
import { type PrismaClient, reseal, Sealer } from '@berth/db';
import type { Logger } from '@berth/telemetry';
import { writePrivateFile } from '../private-file.ts';

export const adminTokenFile = (dataDir: string) => join(dataDir, 'admin-token');
export const masterKeyFile = (dataDir: string) => join(dataDir, 'master.key');

const newKey = () => randomBytes(32).toString('base64');
export const saveKeys = (dataDir: string, keys: string[]) =>
  writePrivateFile(masterKeyFile(dataDir), `${keys.join('\n')}\n`);
const derive = (master: string, purpose: string) =>
  Buffer.from(hkdfSync('sha256', Buffer.from(master, 'base64'), '', `berth ${purpose}`, 32));

/** The master key, and after a rotation those that it replaces, one to a line. */
async function savedKeys(dataDir: string): Promise<string[]> {
  const file = masterKeyFile(dataDir);
  if (!existsSync(file)) await saveKeys(dataDir, [newKey()]);
  const keys = MasterKey.array().safeParse((await readFile(file, 'utf8')).trim().split(/\s+/)).data;
  if (!keys) throw new SetupError(`${file} does not hold 32 bytes in base64. Restore it from a backup.`);
  return keys;
}

/** The master key and then the old ones. Unlike a start, this makes none. */
export async function existingKeys({ masterKey, oldMasterKeys, dataDir }: Settings): Promise<string[]> {
  if (masterKey) return [masterKey, ...oldMasterKeys];
  return existsSync(masterKeyFile(dataDir)) ? [...(await savedKeys(dataDir)), ...oldMasterKeys] : [];
}

/** Names a master key without giving it away. All that is sealed under the key starts with this. */
export const markOf = (master: string) => new Sealer(derive(master, 'sealing')).prefix;

/** Every key derives from the master key, so nodes that share it agree on all of them. Also completes a rotation. */
export async function loadKeys(
  { masterKey, oldMasterKeys, adminToken, dataDir }: Settings,
  prisma: PrismaClient,
  log: Logger,
) {
  const [master = '', ...replaced] = masterKey ? [masterKey] : await savedKeys(dataDir);
  const sealer = new Sealer(
    derive(master, 'sealing'),
    [...replaced, ...oldMasterKeys].map((old) => derive(old, 'sealing')),
  );
  const { resealed, lost } = await reseal(prisma, sealer);
  if (resealed > 0) log.info({ secrets: resealed }, 'encrypted secrets under the new master key');
  if (lost > 0)
    log.error(
      { secrets: lost },
      'secrets were stored under another master key; put it in BERTH_OLD_MASTER_KEYS, or set them again',
    );
  if (replaced.length > 0) await saveKeys(dataDir, [master]);
  return {
    sealer,
    keys: {
      adminToken: adminToken ?? `berth_${derive(master, 'admin token').toString('base64url')}`,
      signingKey: derive(master, 'signing'),
    },
    linkKey: derive(master, 'worker link'),
    tablesKey: derive(master, 'tables'),
  };
}

/** Takes effect at the next start. */
export async function rotateSavedKey({ masterKey, dataDir }: Settings): Promise<string> {
  if (masterKey) {
    throw new SetupError(
      'The key comes from BERTH_MASTER_KEY. Move it to BERTH_OLD_MASTER_KEYS, set a new one (`openssl rand -base64 32`), and restart every node.',
    );
  }
  const file = masterKeyFile(dataDir);
  if (!existsSync(file))
    throw new SetupError(`There is no ${file}. Run this where Berth runs, with its BERTH_DATA_DIR.`);
  await saveKeys(dataDir, [newKey(), ...(await savedKeys(dataDir))]);
  return file;
}

export const saveAdminToken = (dataDir: string, token: string) =>
  writePrivateFile(adminTokenFile(dataDir), `${token}\n`);
