import type { ApprovalQuery, ApprovalStatus } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { openProject } from '../account/open-project.ts';
import { openApi } from '../account/accessible-projects.ts';
import type { Api } from '../api/client.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, note, printJson, printTable, report, shortened } from '../terminal/output.ts';
import { describeApproval, oneLine } from './describe-approval.ts';

type ListOptions = ClientOptions &
  Omit<ApprovalQuery, 'status'> & { status?: ApprovalStatus | 'all'; mine?: boolean };

const LONGEST_ARGUMENTS = 60;

export async function listApprovals(options: ListOptions): Promise<void> {
  const { status = 'pending', server, limit, cursor, mine, json } = options;
  const query = { status: status === 'all' ? undefined : status, server, limit, cursor };
  const page = mine
    ? await openApi().send('GET /v1/me/approvals', { query: { limit, cursor } })
    : await (await openProject(options)).send('GET /v1/projects/:pid/approvals', { query });
  if (json) return printJson(page);
  printTable(page.data, status === 'pending' ? 'No call waits for approval.' : 'No approvals match.', {
    ID: (it) => it.id,
    ASKED: (it) => localTime(it.created_at),
    SERVER: (it) => (mine ? `${it.project}/${it.server}` : it.server),
    TOOL: (it) => visible(it.tool),
    CALLER: (it) => visible(it.caller),
    STATUS: (it) => it.status,
    ARGUMENTS: (it) => shortened(visible(it.arguments), LONGEST_ARGUMENTS),
  });
  if (page.next_cursor) note(`There are older ones: add --cursor ${page.next_cursor}.`);
}

/** An approver need not know the project: a link names it, and so does the list of what waits for them. */
async function locate(api: Api, given: string, options: ClientOptions): Promise<{ pid: string; id: string }> {
  const [, pid, linked] = /\/console\/approvals\/([\w-]+)\/([\w-]+)/.exec(given) ?? [];
  if (pid && linked) return { pid, id: linked };
  const waiting = options.project === undefined ? await api.list('GET /v1/me/approvals') : [];
  const found = waiting.find(({ id }) => id === given);
  return { pid: found?.project_id ?? (await openProject(options)).project.id, id: given };
}

export async function showApproval(given: string, options: ClientOptions): Promise<void> {
  const api = openApi();
  const approval = await api.send('GET /v1/projects/:pid/approvals/:id', await locate(api, given, options));
  report(options, approval, describeApproval(approval));
}

const decide =
  (verb: 'approve' | 'deny', done: string) =>
  async (given: string, options: ClientOptions & { reason?: string }) => {
    const api = openApi();
    const approval = await api.send(`POST /v1/projects/:pid/approvals/:id/${verb}`, {
      ...(await locate(api, given, options)),
      body: { reason: options.reason },
    });
    const { tool, server, caller, status } = approval;
    const more = status === 'pending' ? ' It still waits for the approvers of another rule.' : '';
    report(options, approval, oneLine(`${done} the call of ${tool} on ${server} by ${caller}.${more}`));
  };

export const approve = decide('approve', 'Approved');
export const deny = decide('deny', 'Denied');
