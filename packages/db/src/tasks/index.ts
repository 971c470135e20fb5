export type { NewTask } from './admission.ts';
export { TaskReader } from './reader.ts';
export {
  type Attempt,
  type ClaimedTask,
  FINISHED,
  isFinished,
  requestOf,
  type StoredTask,
  type TaskPrivacy,
  type TaskRef,
  type TaskStatus,
} from './rows.ts';
export { type TaskSignals, TaskStore } from './store.ts';
