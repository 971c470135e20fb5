import { readSettings, type Settings, SetupError } from '@berth/contracts';
import { hasEmbedded, openDatabase } from '@berth/db';
import { noInstallation } from './backup/source.ts';
import {
  existingKeys,
  masterKeyFile,
  newKey,
  keyLocation,
  readKeyFile,
  writeKeyFile,
} from './platform/key-file.ts';
import { markOf } from './platform/keys.ts';
import { openRuntimeDir } from './platform/runtime-dir.ts';

/** Takes effect at the next start. */
async function addNewKey({ masterKey, dataDir }: Settings): Promise<string> {
  if (masterKey) {
    throw new SetupError(
      'The key comes from BERTH_MASTER_KEY. Move it to BERTH_OLD_MASTER_KEYS, set a new one (`openssl rand -base64 32`), and restart every node.',
    );
  }
  const file = masterKeyFile(dataDir);
  const keys = await readKeyFile(file);
  if (keys.length === 0)
    throw new SetupError(`There is no ${file}. Run this where Berth runs, with its BERTH_DATA_DIR.`);
  await writeKeyFile(file, [newKey(), ...keys]);
  return `Wrote a new master key to ${file}. Restart Berth: it will encrypt all secrets under it, and forget the old one.`;
}

/** Secrets stay as they are stored, so the lost key still opens them if it is found. */
async function giveUpLostKey(settings: Settings): Promise<string> {
  const { databaseUrl: url, dataDir } = settings;
  if (!url && !hasEmbedded(dataDir)) throw noInstallation();
  await using parts = new AsyncDisposableStack();
  const { path: runtimeDir } = parts.use(await openRuntimeDir());
  const database = await openDatabase({ url, dataDir, runtimeDir, onError: () => {} });
  parts.defer(() => database.close());

  const [existing] = await existingKeys(settings);
  const master = existing ?? newKey();
  if (!existing) await writeKeyFile(masterKeyFile(dataDir), [master]);
  const data = { keyMark: markOf(master) };
  await database.prisma.installation.upsert({ where: { id: 1 }, create: data, update: data });
  return `The master key is now the one in ${keyLocation(settings)}. Start Berth, and set every secret and provider again.`;
}

/** Resolves to what was done, and what the operator has to do next. */
export function rotateKey({ lost }: { lost?: boolean }): Promise<string> {
  const settings = readSettings(process.env);
  return lost ? giveUpLostKey(settings) : addNewKey(settings);
}
