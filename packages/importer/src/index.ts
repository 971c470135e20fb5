/** The console runs this too, so it needs neither Node nor zod. */
export { describeKey, describeSource } from './describe.ts';
export { type Entry, type Input, UnreadableFile, variableOf } from './entry.ts';
export { type Config, type Dialect, readConfig } from './files/config.ts';
export { replacementFor } from './files/replacement.ts';
export { waysToRun } from './files/server-json.ts';
export { type Outcome, type ProjectClient, readProject, runDeploy } from './hosting.ts';
export {
  deployOfServerJson,
  type PlannedDeploy,
  type PlanItem,
  type PlanOptions,
  planImport,
  type ProjectState,
} from './plan.ts';
