import { RetryTask, TaskDetail, TaskPage, TaskQuery } from '../api/tasks.ts';
import { operations } from './operation.ts';

export const TASKS = operations({
  'GET /v1/projects/:pid/tasks': {
    id: 'tasks_list',
    summary: 'List tasks, newest first',
    permission: 'read',
    query: TaskQuery,
    reply: TaskPage,
    tool: {
      name: 'list_tasks',
      description: "Lists the servers' long calls, newest first, with their progress.",
      effect: 'reads',
    },
  },
  'GET /v1/projects/:pid/tasks/:id': {
    id: 'tasks_get',
    summary: 'Get a task, with its input, output and steps',
    permission: 'read',
    reply: TaskDetail,
    tool: {
      name: 'get_task',
      description: 'Returns a task with its input, steps and, once it has ended, output.',
      effect: 'reads',
      names: { id: 'task_id' },
    },
  },
  'POST /v1/projects/:pid/tasks/:id/cancel': {
    id: 'tasks_cancel',
    summary: 'Cancel a task',
    permission: 'manage',
    reply: TaskDetail,
    tool: {
      name: 'cancel_task',
      description: 'Cancels a task that has not ended.',
      effect: 'destroys',
      isRepeatable: true,
      names: { id: 'task_id' },
    },
  },
  'POST /v1/projects/:pid/tasks/:id/retry': {
    id: 'tasks_retry',
    summary: 'Run a task that did not succeed again, as a new one',
    permission: 'manage',
    body: RetryTask,
    reply: TaskDetail,
    status: 201,
    tool: {
      name: 'retry_task',
      description:
        'Runs a task that failed, or was cancelled or interrupted, again as a new one, once. It may have partly run before.',
      effect: 'runs',
      names: { id: 'task_id' },
    },
  },
});
