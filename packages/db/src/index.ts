export { type Database, type DatabaseOptions, openDatabase } from './database.ts';
export { isParentGone } from './errors.ts';
export { Prisma, PrismaClient } from './generated/client.ts';
export { packText, unpackText } from './packed-text.ts';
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
