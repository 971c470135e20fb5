import { mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { type Settings, SetupError } from '@berth/contracts';
import { connectToTables, embeddedTablesDir } from '@berth/data';
import {
  attachEmbedded,
  connectTo,
  copyEmbedded,
  hasEmbedded,
  openEmbedded,
  attachOrOpenEmbedded,
  type Session,
} from '@berth/db';

export const noInstallation = () =>
  new SetupError(
    "There is no installation here. Run this with the platform's BERTH_DATA_DIR or DATABASE_URL.",
  );

/** The two databases to read. A running embedded one is copied, and the copy is read. */
export async function openSource(
  settings: Settings,
  opened: AsyncDisposableStack,
): Promise<{ platform: Session; tables: Session | undefined }> {
  const { databaseUrl, dataDatabaseUrl, dataDir } = settings;
  const onServer = async () => opened.use(await connectToTables(settings));
  if (databaseUrl) {
    const platform = opened.use(await connectTo({ connectionString: databaseUrl }, settings.databaseSetting));
    return { platform, tables: await onServer() };
  }
  if (!hasEmbedded(dataDir)) throw noInstallation();

  let directory = dataDir;
  const hasTables = (within: string) => !dataDatabaseUrl && hasEmbedded(embeddedTablesDir(within));
  await using running = await attachEmbedded(dataDir);
  if (running) {
    directory = opened.use(await mkdtempDisposable(join(dataDir, 'backup-'))).path;
    await copyEmbedded(running, dataDir, directory);
    if (hasTables(dataDir)) {
      await using tables = await attachOrOpenEmbedded(embeddedTablesDir(dataDir));
      await copyEmbedded(tables, embeddedTablesDir(dataDir), embeddedTablesDir(directory));
    }
  }
  const platform = opened.use(await openEmbedded(directory));
  if (dataDatabaseUrl) return { platform, tables: await onServer() };
  return {
    platform,
    tables: hasTables(directory) ? opened.use(await openEmbedded(embeddedTablesDir(directory))) : undefined,
  };
}
