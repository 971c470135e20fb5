import type { Task, TaskQuery } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { periodOf } from '../moments.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, note, printJson, printTable, report } from '../terminal/output.ts';

export async function listTasks(options: ClientOptions & TaskQuery): Promise<void> {
  const { status, server, tool, caller, text, limit, json } = options;
  const filters = { status, server, tool, caller, text, ...periodOf(options) };
  const api = await openProject(options);
  const data: Task[] = [];
  let { cursor } = options;
  // A search for text may stop before its page is full.
  do {
    const query = { ...filters, cursor, limit: limit - data.length };
    const page = await api.send('GET /v1/projects/:pid/tasks', { query });
    data.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor && data.length < limit);
  if (json) return printJson({ data, next_cursor: cursor ?? null });
  printTable(data, 'No tasks match.', {
    ID: (task) => task.id,
    CREATED: (task) => localTime(task.created_at),
    SERVER: (task) => `${task.server} v${task.version}`,
    TOOL: (task) => task.tool,
    CALLER: (task) => task.caller,
    STATE: (task) => (task.retried_as ? `${task.status}, retried as ${task.retried_as}` : task.status),
  });
  if (cursor) note(`There are older tasks: add --cursor ${cursor}.`);
}

export async function cancelTask(id: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  report(options, await api.send('POST /v1/projects/:pid/tasks/:id/cancel', { id }), `Cancelled ${id}.`);
}

export async function retryTask(id: string, options: ClientOptions & { live?: boolean }): Promise<void> {
  const api = await openProject(options);
  const body = { version: options.live ? 'live' : 'original' } as const;
  const retry = await api.send('POST /v1/projects/:pid/tasks/:id/retry', { id, body });
  report(options, retry, `Retrying it as ${retry.id}, on version ${retry.version}.`);
}
