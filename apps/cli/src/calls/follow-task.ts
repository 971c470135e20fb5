import { Question } from '@berth/contracts';
import type { CallToolResult } from '@modelcontextprotocol/client';
import type { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { CliError } from '../errors.ts';
import { Interrupted } from '../terminal/ask.ts';
import { stopSignals } from '../terminal/signals.ts';
import type { Answerer } from './answerer.ts';

const CANCEL_MS = 5000;

/** Resolves to a task's result. A task outlives its connection, so one that is given up on is cancelled. */
export async function followTask(
  tasks: TasksClientExtension,
  id: string,
  answerer: Answerer,
  update: (text: string) => void,
): Promise<CallToolResult> {
  const answered = new Set<string>();
  let shown: string | undefined;
  const ended = tasks.waitFor(id, {
    async onUpdate(task) {
      if (task.status === 'working' && task.statusMessage && task.statusMessage !== shown)
        update((shown = task.statusMessage));
      if (task.status !== 'input_required') return;
      for (const [key, question] of Object.entries(task.inputRequests)) {
        if (answered.has(key)) continue;
        answered.add(key);
        await tasks.update(id, { [key]: await answerer.answer(Question.parse(question)) });
      }
    },
  });
  const interrupted = stopSignals().asked.then(() => Promise.reject(new Interrupted()));
  const task = await Promise.race([ended, interrupted]).catch(async (error: unknown) => {
    await tasks
      .cancel(id, { timeout: CANCEL_MS })
      .catch(() => update(`Task ${id} could not be cancelled, and may still run.`));
    throw error;
  });
  if (task.status === 'completed') return task.result as CallToolResult;
  throw new CliError(
    task.status === 'failed' ? task.error.message : `Task ${id} was cancelled.`,
    'call_failed',
  );
}
