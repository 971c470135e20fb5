import type { AuditEntry, Task, TaskDetail } from '@berth/contracts';
import type { Tenant } from './tenant.ts';

export async function everyPage<T>(tenant: Tenant, path: string): Promise<T[]> {
  const items: T[] = [];
  for (let cursor = ''; ;) {
    const { status, body } = await tenant.api('GET', `${path}?limit=200${cursor}`);
    if (status !== 200) throw new Error(`${path} gave ${status}: ${JSON.stringify(body)}`);
    items.push(...body.data);
    if (!body.next_cursor) return items;
    cursor = `&cursor=${encodeURIComponent(body.next_cursor)}`;
  }
}

export type StoredTask = Pick<TaskDetail, 'input' | 'output' | 'status' | 'tool' | 'attempt'>;

/** Whether the faults of a run explain why a task, whose client got no result, did not complete. */
export type MayEnd = (task: StoredTask) => boolean;

const lostItsWorker: MayEnd = ({ tool, status }) => tool === 'once' && status === 'interrupted';

/** What clients were told, and what the outside world saw. Each call has a mark of its own. */
export class Ledger {
  /** Marks of calls that were told of their task: by its id, its progress or its result. */
  readonly tasks = new Set<string>();
  /** Marks of tasks whose clients got a result. */
  readonly completed = new Set<string>();
  /** Marks of calls whose clients ran out of patience, and so cancelled them. */
  readonly givenUp = new Set<string>();
  /** How often the tool of each mark reached the outside world. */
  readonly effects = new Map<string, number>();
  /** The label in the source of each version. */
  readonly deploys = new Map<number, string>();
  /** As `action target`. */
  readonly tokenChanges: string[] = [];
  /** Promises that were seen to be broken on the spot. */
  readonly breaches: string[] = [];

  allTasks(tenant: Tenant): Promise<Task[]> {
    return everyPage<Task>(tenant, '/tasks');
  }

  /** Every way in which the platform's records differ. Call it once all tasks have finished. */
  async discrepancies(tenant: Tenant, mayEnd?: MayEnd): Promise<string[]> {
    const tasks: StoredTask[] = [];
    for (const { id } of await this.allTasks(tenant))
      tasks.push((await tenant.api('GET', `/tasks/${id}`)).body);
    return [...this.breaches, ...this.ofTasks(tasks, mayEnd), ...(await this.#ofChanges(tenant))];
  }

  ofTasks(tasks: StoredTask[], mayEnd = lostItsWorker): string[] {
    const found: string[] = [];
    const stored = new Set<string>();
    for (const task of tasks) {
      const { input, output, status } = task;
      const { mark } = JSON.parse(input) as { mark: string };
      if (stored.has(mark)) found.push(`${mark} became two tasks`);
      stored.add(mark);
      if (
        status === 'completed'
          ? !output?.includes(mark) || !this.effects.has(mark)
          : this.completed.has(mark) || !mayEnd(task)
      ) {
        // A client that never heard of its task may have hung up, which cancels it.
        if ((this.tasks.has(mark) && !this.givenUp.has(mark)) || status !== 'cancelled')
          found.push(`${mark} ended as ${status}: ${output}`);
      }
    }
    for (const mark of this.tasks) if (!stored.has(mark)) found.push(`${mark} was lost`);
    for (const [mark, count] of this.effects)
      if (count > 1 && !mark.startsWith('repeatable')) found.push(`${mark} ran ${count} times`);
    return found;
  }

  async #ofChanges(tenant: Tenant): Promise<string[]> {
    const entries = await everyPage<AuditEntry>(tenant, `/v1/tenants/${tenant.id}/audit`);
    const audited = new Set(
      entries.map(
        ({ action, target, details }) =>
          `${action} ${action === 'server.deploy' ? String(details.version) : target}`,
      ),
    );
    const changes = [
      ...this.tokenChanges,
      ...[...this.deploys.keys()].map((version) => `server.deploy ${version}`),
    ];
    const found = changes
      .filter((change) => !audited.has(change))
      .map((change) => `${change} has no audit entry`);
    for (const [version, label] of this.deploys) {
      const { body } = await tenant.api('GET', `/servers/app/versions/${version}/source`);
      if (!JSON.stringify(body).includes(label)) found.push(`version ${version} was lost`);
    }
    return found;
  }
}
