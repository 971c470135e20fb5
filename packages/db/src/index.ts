export { type Database, type DatabaseOptions, openDatabase } from './database.ts';
export { isParentGone } from './errors.ts';
export { startEmbeddedDatabase } from './embedded/supervisor.ts';
export { Prisma, PrismaClient } from './generated/client.ts';
export { packText, unpackText } from './packed-text.ts';
export { Sealer } from './sealer.ts';
export * from './secrets.ts';
export type { NewTask } from './tasks/admission.ts';
export { TaskReader } from './tasks/reader.ts';
export {
  type Attempt,
  type ClaimedTask,
  FINISHED,
  isFinished,
  type StoredTask,
  type TaskRef,
  type TaskStatus,
} from './tasks/rows.ts';
export { type TaskSignals, TaskStore } from './tasks/store.ts';
