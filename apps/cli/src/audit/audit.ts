import { pipeline } from 'node:stream/promises';
import type { AuditFilter } from '@berth/contracts';
import { chooseProject } from '../account/choose-project.ts';
import { AccessibleProjects, openApi } from '../account/accessible-projects.ts';
import { CliError, messageOf } from '../errors.ts';
import { periodOf } from '../moments.ts';
import type { ClientOptions, PageOptions, TenantOptions } from '../options.ts';
import { localTime, note, printJson, printTable } from '../terminal/output.ts';

interface FilterOptions extends TenantOptions, ClientOptions, Omit<AuditFilter, 'project_id' | 'trace_id'> {
  all?: boolean;
  trace?: string;
}

async function openLog(options: FilterOptions) {
  const { action, actor, target, door, address, trace: trace_id } = options;
  const filter: AuditFilter = { action, actor, target, door, address, trace_id, ...periodOf(options) };
  if (options.all) return { api: openApi(), filter };

  const accessible = await AccessibleProjects.load();
  const named = options.tenant === undefined ? undefined : accessible.tenant(options.tenant);
  const inNamed = accessible.projects.filter(({ tenant }) => tenant.id === named?.id);
  const project =
    options.project === undefined
      ? undefined
      : named
        ? chooseProject(inNamed, options.project)
        : accessible.project(options.project);
  const { id } = project?.tenant ?? named ?? accessible.tenant();
  return { api: accessible.api, tid: id, filter: { ...filter, project_id: project?.id } };
}

export async function listEntries(options: FilterOptions & PageOptions): Promise<void> {
  const { api, tid, filter } = await openLog(options);
  const { limit, cursor, json } = options;
  const query = { ...filter, limit, cursor };
  const page = await (tid
    ? api.send('GET /v1/tenants/:tid/audit', { tid, query })
    : api.send('GET /v1/audit', { query }));
  if (json) return printJson(page);
  printTable(page.data, 'No entries match.', {
    WHEN: ({ created_at }) => localTime(created_at),
    ACTION: ({ action, count }) => (count > 1 ? `${action} (${count} times)` : action),
    ACTOR: ({ actor_name }) => actor_name,
    TARGET: ({ target }) => target,
    DOOR: ({ door }) => door,
    ADDRESS: ({ address }) => address,
  });
  if (page.next_cursor)
    note(`There are older entries: add --cursor ${page.next_cursor}, or use \`berth audit export\`.`);
}

export async function exportEntries(options: FilterOptions & { format?: 'csv' | 'ndjson' }): Promise<void> {
  const { json, format = json ? 'ndjson' : 'csv' } = options;
  if (json && format === 'csv') throw new CliError('--json cannot go with --format csv.');
  const { api, tid, filter } = await openLog(options);
  const query = { ...filter, format };
  const { body } = await (tid
    ? api.raw('GET /v1/tenants/:tid/audit/export', { tid, query })
    : api.raw('GET /v1/audit/export', { query }));
  await pipeline(body ?? [], process.stdout, { end: false }).catch((error: unknown) => {
    throw new CliError(`The export broke off, and is not whole: ${messageOf(error)}`, 'unreachable');
  });
}
