import { formatBytes, interrupted, type Limits, type WorkerCall } from '@berth/contracts';
import { type Attempt, type TaskStore, retryOnOutage } from '@berth/db';

const UNSTORED = interrupted(
  'The call was interrupted because a fault in the platform kept a step from being stored. It may have partly run.',
);

/** Stores one attempt's steps, within the task's limits, and waits out any outage. Its errors are thrown into tenant code. */
export function stepSaver(
  store: TaskStore,
  task: Attempt,
  { steps = [] }: WorkerCall['request'],
  limits: Limits,
) {
  const sizeOf = (name: string, json: string) => name.length + Buffer.byteLength(json);
  let count = steps.length;
  let bytes = steps.reduce((sum, [name, json]) => sum + sizeOf(name, json), 0);
  // On a platform fault the task is ended first, so that the error thrown into its code is not blamed on that code.
  const save = (name: string, json: string) =>
    retryOnOutage(() => store.saveStep(task, name, json)).catch(async () => {
      await store.finish(task, UNSTORED).catch(() => {});
      return false;
    });
  return async (name: string, json: string): Promise<void> => {
    if (++count > limits.task_steps)
      throw new Error(`A task may have ${limits.task_steps} steps (task_steps).`);
    if ((bytes += sizeOf(name, json)) > limits.task_state_bytes)
      throw new Error(
        `The results of a task's steps may take ${formatBytes(limits.task_state_bytes)} in all (task_state_bytes).`,
      );
    // Valid JSON has no NUL. PostgreSQL refuses NUL, so retrying would not help.
    const isSaved = !json.includes('\0') && (await save(name, json));
    if (!isSaved) throw new Error(`The step "${name}" could not be stored, so this attempt must not go on.`);
  };
}
