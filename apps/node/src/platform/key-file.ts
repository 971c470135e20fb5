import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MasterKey, type Settings, SetupError } from '@berth/contracts';
import { writePrivateFile } from '../private-file.ts';

export const masterKeyFile = (dataDir: string) => join(dataDir, 'master.key');

export const newKey = () => randomBytes(32).toString('base64');

/** A key file holds the master key, and after a rotation those that it replaces, one to a line. */
export const writeKeyFile = (file: string, keys: string[]) => writePrivateFile(file, `${keys.join('\n')}\n`);

export async function readKeyFile(file: string): Promise<string[]> {
  if (!existsSync(file)) return [];
  const keys = MasterKey.array().safeParse((await readFile(file, 'utf8')).trim().split(/\s+/)).data;
  if (!keys) throw new SetupError(`${file} does not hold 32 bytes in base64. Put back a copy of it.`);
  return keys;
}

/** The master key and then the old ones. Empty if there is no master key. */
export async function existingKeys({ masterKey, oldMasterKeys, dataDir }: Settings): Promise<string[]> {
  const own = masterKey ? [masterKey] : await readKeyFile(masterKeyFile(dataDir));
  return own.length > 0 ? [...own, ...oldMasterKeys] : [];
}

/** Where the master key comes from, as a message names it. */
export const keyLocation = ({ masterKey, dataDir }: Settings) =>
  masterKey ? 'BERTH_MASTER_KEY' : masterKeyFile(dataDir);
