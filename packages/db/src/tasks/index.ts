export type { RequestSpanStart, NewTask } from './admission.ts';
export { type TaskScope, TaskReader } from './reader.ts';
export {
  type Attempt,
  type ClaimedTask,
  FINISHED,
  isFinished,
  requestOf,
  type StoredTask,
  parseTaskUpdate,
  type TaskPolicy,
  type TaskPrivacy,
  type TaskRef,
  type TaskStatus,
} from './rows.ts';
export { TaskStore } from './store.ts';
export { type CallKey, type KeyedCall, KeyedCallStore } from './keyed-calls.ts';
export { isOutage, retryOnOutage } from './outages.ts';
export { queryOn } from '../statements.ts';
export { StorageBudgets } from '../storage/budgets.ts';
export { foldChanges, storageOf, type StorageUsage } from '../storage/usage.ts';
export { copySteps } from './runs.ts';
export { type ScriptStep, ScriptStore, stepKeyOf } from './scripts.ts';
