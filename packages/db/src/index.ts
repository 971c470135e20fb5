export { type Database, openDatabase, type Transaction } from './database.ts';
export * from './errors.ts';
export * from './tasks/index.ts';
export { startEmbeddedDatabase } from './embedded/supervisor.ts';
export { Prisma, PrismaClient } from './generated/client.ts';
export { packText, unpackText } from './packed-text.ts';
export { escapeLike } from './statements.ts';
export { Sealer } from './sealer.ts';
export * from './secrets.ts';
export { dumpPlatform, PlatformLoader } from './backup/platform-tables.ts';
export { dumpSchema, loadRecord, DUMP_SETTINGS, type TableRecord } from './backup/rows.ts';
export { hasTable, tablesOf } from './catalog.ts';
export { appliedMigrations, compareMigrations, readMigrations } from './migrate.ts';
export {
  attachEmbedded,
  connectTo,
  copyEmbedded,
  hasEmbedded,
  openEmbedded,
  attachOrOpenEmbedded,
  type Session,
} from './sessions.ts';
export { noteOffer, noteRemoteFailure } from './remote-offers.ts';
export { usesOneOfKeys, type KeyEvidence, readKeyEvidence } from './key-evidence.ts';
export { IS_DISK_FULL, isDiskFull, SMALL_REPLY_BYTES, storageFull } from './full-disk.ts';
export { reserveOn } from './embedded/disk.ts';
export * from './files/gone-callers.ts';
export * from './files/paths.ts';
export { type VolumeOwner, VolumeLeases } from './files/volume-leases.ts';
export { keptBytes, freeStorageOf } from './storage/usage.ts';
export { emitEvent } from './events.ts';
