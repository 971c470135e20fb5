import type { TaskState } from '@berth/contracts';
import type { BerthCommand } from '../berth-command.ts';

const STATES: TaskState[] = [
  'awaiting_approval',
  'queued',
  'running',
  'input_required',
  'completed',
  'failed',
  'cancelled',
  'interrupted',
];

export function addTaskCommands(program: BerthCommand): void {
  const tasks = program
    .subcommand('tasks', 'Find, cancel and retry long calls')
    .examples(
      'berth tasks --status failed --since 12h',
      'berth tasks --tool export --text 77123',
      'berth tasks retry <id>',
    );

  tasks
    .subcommand('list', 'List the newest tasks (the default)', { isDefault: true })
    .choice('--status <status>', 'only tasks in this state', STATES)
    .option('--server <slug>', "only this server's")
    .option('--tool <tool>', "only this tool's")
    .option('--caller <caller>', "a caller's name or id")
    .option('--since <when>', 'a span ago such as 12h or 7d, or a date')
    .option('--until <when>', 'the same; not included')
    .option('--text <text>', 'in its input, output, progress or steps')
    .withPaging()
    .inProject()
    .runs(async () => (await import('./tasks.ts')).listTasks);

  tasks
    .subcommand('cancel', 'Cancel a task that has not finished')
    .argument('<id>', "the task's id")
    .inProject()
    .runs(async () => (await import('./tasks.ts')).cancelTask);

  tasks
    .subcommand('retry', 'Run a task that did not succeed again, after its last finished step')
    .argument('<id>', "the task's id")
    .option('--live', 'start over, on the live version')
    .inProject()
    .runs(async () => (await import('./tasks.ts')).retryTask);
}
