import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MasterKey, type Settings, SetupError } from '@berth/contracts';
import { writePrivateFile } from '../private-file.ts';

export const adminTokenFile = (dataDir: string) => join(dataDir, 'admin-token');

async function savedMasterKey(dataDir: string): Promise<string> {
  const file = join(dataDir, 'master.key');
  if (!existsSync(file)) await writePrivateFile(file, `${randomBytes(32).toString('base64')}\n`);
  const key = MasterKey.safeParse((await readFile(file, 'utf8')).trim()).data;
  if (!key) throw new SetupError(`${file} does not hold 32 bytes in base64. Restore it from a backup.`);
  return key;
}

/** Every key derives from the master key, so nodes that share it agree on all of them. */
export async function loadKeys({ masterKey, adminToken, dataDir }: Settings) {
  const master = Buffer.from(masterKey ?? (await savedMasterKey(dataDir)), 'base64');
  const derive = (purpose: string) => Buffer.from(hkdfSync('sha256', master, '', `berth ${purpose}`, 32));
  return {
    adminToken: adminToken ?? `berth_${derive('admin token').toString('base64url')}`,
    signingKey: derive('signing'),
    sealingKey: derive('sealing'),
    linkKey: derive('worker link'),
  };
}

export const saveAdminToken = (dataDir: string, token: string) =>
  writePrivateFile(adminTokenFile(dataDir), `${token}\n`);
