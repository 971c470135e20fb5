import { setTimeout as sleep } from 'node:timers/promises';
import type { Approval, Task } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import type { Endpoint } from '@berth/e2e/support/endpoint';
import { everyPage } from '@berth/e2e/support/ledger';
import { decide, savePolicy } from '@berth/e2e/support/policies';
import { serverWith } from '@berth/e2e/support/sources';
import { ExtensionTask } from '@berth/e2e/support/tasks';
import { newTenant, type Tenant } from '@berth/e2e/support/tenant';
import {
  type AskedTask,
  checkApproval,
  checkTask,
  type Stored,
  type ToldTask,
} from '../checks/caller-tasks.ts';
import { callersOf, type Load } from './load.ts';

const EFFECT = `await (await fetch(input.url + '/' + input.mark)).text(); return text(ctx.caller.id + ' ' + input.mark + '.');`;
const SERVER = serverWith({ send: EFFECT, long: `yield { progress: 1 }; ${EFFECT}`, guarded: EFFECT });
const MOST_DECISIONS = 20;

/** None of its calls may be repeated, and the second is a task. */
const scriptOf = (url: string, mark: string) => `
  await tools.app_send({ url: '${url}', mark: '${mark}-first' });
  await tools.app_long({ url: '${url}', mark: '${mark}-second' });
  return await tools.app_send({ url: '${url}', mark: '${mark}' });`;

async function decideSurely(tenant: Tenant, { id, decision }: AskedTask): Promise<void> {
  for (let tries = 0; tries < MOST_DECISIONS; tries++) {
    const answer = await decide(tenant, id, decision === 'approved' ? 'approve' : 'deny').catch(
      () => undefined,
    );
    // An earlier try may have been stored, and its answer lost.
    if (answer?.status === 200 || (tries > 0 && answer?.status === 409)) return;
    await sleep(1000);
  }
  throw new Error('The decision was not taken.');
}

async function storedTask(tenant: Tenant, id: string): Promise<Stored | undefined> {
  const { status, body } = await tenant.api('GET', `/tasks/${id}`);
  return status === 200 ? body : undefined;
}

const allFinished = (tenant: Tenant) =>
  eventually(async () => {
    const tasks = await everyPage<Task>(tenant, '/tasks');
    const unfinished = tasks.filter(
      ({ finished_at, status }) => !finished_at && status !== 'awaiting_approval',
    );
    if (unfinished.length > 0) throw new Error(`Unfinished: ${JSON.stringify(unfinished.slice(0, 3))}`);
  });

/** Each caller runs scripts, and makes calls of which two in three are approved. Each also asks for the other's tasks. */
export const callerTasks: Load = async ({ cluster }, { lanes, ledger, outsideUrl: url }) => {
  const tenant = await newTenant(cluster);
  const app = await tenant.deploy(SERVER);
  const code = await tenant.deploy(undefined as never, {
    slug: 'code',
    compose: { servers: ['app'], mode: 'code' },
  });
  await savePolicy(tenant, { rules: [{ tools: ['guarded'], then: 'approve' }] });
  const callers = await callersOf(tenant);
  const scripts: ToldTask[] = [];
  const approvals: AskedTask[] = [];
  let refusals = 0;

  async function pry(server: Endpoint, { id, mark }: ToldTask) {
    const body = await new ExtensionTask(server, id).send('get').catch(() => undefined);
    if (body?.result) ledger.breaches.push(`${mark} was shown to another caller`);
    if (body?.error?.code === -32_602) refusals++;
  }

  for (const [index, { name, id: callerId, token }] of callers.entries()) {
    const other = callers.at(index - 1)?.token;
    lanes.add(`script of ${name}`, 2500, async (number) => {
      const mark = `script-${number}`;
      const { id } = await ExtensionTask.start(code.as(token), 'run_code', { code: scriptOf(url, mark) });
      const script = { id, mark, callerId, effects: [`${mark}-first`, `${mark}-second`, mark] };
      scripts.push(script);
      await pry(code.as(other), script);
    });
    lanes.add(`approval of ${name}`, 1500, async (number) => {
      const mark = `approval-${number}`;
      const { id } = await ExtensionTask.start(app.as(token), 'guarded', { url, mark });
      const decision = approvals.length % 3 === 2 ? 'denied' : 'approved';
      const asked: AskedTask = { id, mark, callerId, effects: [mark], decision, isDecided: false };
      approvals.push(asked);
      await pry(app.as(other), asked);
      await decideSurely(tenant, asked);
      asked.isDecided = true;
    });
  }

  return async () => {
    const violations: string[] = [];
    await allFinished(tenant).catch((error: unknown) => violations.push(String(error)));
    const statuses = new Map(
      (await everyPage<Approval>(tenant, '/approvals')).map(({ id, status }) => [id, status]),
    );
    const completed = { scripts: 0, approvals: 0 };
    for (const script of scripts) {
      const stored = await storedTask(tenant, script.id);
      violations.push(...checkTask(script, stored, ledger.effects));
      if (stored?.status === 'completed') completed.scripts++;
    }
    for (const asked of approvals) {
      const stored = await storedTask(tenant, asked.id);
      violations.push(...checkApproval(asked, statuses.get(asked.id), stored, ledger.effects));
      if (stored?.status === 'completed') completed.approvals++;
    }
    const decided = (how: string) =>
      approvals.filter(({ isDecided, decision }) => isDecided && decision === how).length;
    return {
      violations,
      work: {
        scripts: scripts.length,
        'scripts that completed': completed.scripts,
        approvals: decided('approved'),
        'approved calls that completed': completed.approvals,
        denials: decided('denied'),
        "refused requests for another caller's task": refusals,
      },
    };
  };
};
