import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { CLIENTS, type OfficialClient } from './clients.ts';
import { at, type TestCluster } from './cluster.ts';
import type { Endpoint } from './endpoint.ts';
import type { Answer } from './http.ts';
import { Ledger } from './ledger.ts';
import { mockServer } from './mock-server.ts';
import { serverWith } from './sources.ts';
import { ExtensionTask } from './tasks.ts';
import { newTenant, type Tenant } from './tenant.ts';

/** A lane goes on without an operation that takes longer, as the next user would. */
const PATIENCE_MS = 3000;
/** News of a revocation takes a moment to reach another gateway, and a cached token would last for a minute. */
const MOST_USES_WHEN_REVOKED = 100;
const EFFECT_MS = 100;

const EFFECT = `await (await fetch(input.url + '/' + input.mark)).text(); return text(input.mark);`;
const sourceOf = (label: string) =>
  serverWith(
    {
      direct: EFFECT,
      once: `yield { progress: 1 }; ${EFFECT}`,
      'repeatable @IsIdempotent()': `yield { progress: 1 }; ${EFFECT}`,
    },
    `/* ${label} */`,
  );

function bodyOf({ status, body }: Answer): any {
  if (status >= 300) throw new Error(`${status} ${JSON.stringify(body)}`);
  return body;
}

/** Calls and tasks from the official clients, with deploys and token changes among them, until it is stopped. */
export class MixedLoad implements AsyncDisposable {
  readonly ledger = new Ledger();
  /** Every operation that did not succeed, with its lane. */
  readonly failures: string[] = [];
  /** Requests of tools that the outside world has not answered yet. */
  readonly held = new Set<string>();
  tenant!: Tenant;
  successes = 0;
  #server!: Endpoint;
  #outsideUrl = '';
  #gate: Promise<void> | undefined;
  #marks = 0;
  #isStopped = false;
  readonly #parts = new AsyncDisposableStack();
  readonly #underWay = new Set<Promise<void>>();
  /** For each lane, the number of the newest operation that succeeded. */
  readonly #newestSuccess = new Map<string, number>();
  readonly #lanes: Promise<void>[] = [];
  /** Revoked tokens, each at a gateway that has refused it. */
  readonly #refused: Endpoint[] = [];

  private constructor(private readonly cluster: TestCluster) {}

  static async start(cluster: TestCluster, { deployEveryMs = 2500 } = {}): Promise<MixedLoad> {
    const load = new MixedLoad(cluster);
    await load.#openOutside();
    load.tenant = await newTenant(cluster);
    load.#server = await load.tenant.deploy(sourceOf('first'));
    for (const [name, connect] of CLIENTS) {
      const { token } = await load.tenant.newToken(['mcp']);
      const client = load.#parts.use(await connect(load.#server.as(token)));
      // Two at a time on one client, so that replies could be crossed.
      for (const tool of ['direct', 'direct', 'once', 'repeatable'])
        load.#lane(`${tool} by ${name}`, tool === 'direct' ? 250 : 900, (mark) =>
          load.#call(client, tool, `${tool}-${mark}`),
        );
    }
    for (const tool of ['once', 'repeatable'])
      load.#lane(`${tool} by the Tasks extension`, 1000, (mark) => load.#startTask(tool, `${tool}-${mark}`));
    load.#lane('deploy', deployEveryMs, (mark) => load.#deploy(`<deploy ${mark}>`));
    load.#lane('token', 800, () => load.#changeToken());
    load.#lane('revoked token', 200, (mark) => load.#tryRevoked(mark));
    return load;
  }

  /** Resolves once every lane has begun an operation and seen it succeed. */
  async working(): Promise<void> {
    const since = this.#marks;
    await eventually(() => {
      const stuck = [...this.#newestSuccess].filter(([, newest]) => newest <= since).map(([lane]) => lane);
      if (stuck.length > 0)
        throw new Error(`Not working: ${stuck.join(', ')}\n${this.failures.slice(-10).join('\n')}`);
    });
  }

  /** Resolves when the operations that are under way now have ended. */
  async caughtUp(): Promise<void> {
    const waited = [...this.#underWay];
    await eventually(() => {
      if (waited.some((operation) => this.#underWay.has(operation)))
        throw new Error('An operation got no answer.');
    });
  }

  /** Keeps tasks in mid-call, until the result is disposed of. */
  holdTasks(): Disposable {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#gate = promise;
    return { [Symbol.dispose]: resolve };
  }

  /** Stops, lets every task finish, and resolves to all that the platform has lost or done twice. */
  async reckon(): Promise<string[]> {
    await this.#stop();
    await eventually(async () => {
      const unfinished = (await this.ledger.allTasks(this.tenant)).filter(({ finished_at }) => !finished_at);
      if (unfinished.length > 0) throw new Error(`Unfinished: ${JSON.stringify(unfinished.slice(0, 3))}`);
    });
    for (const revoked of this.#refused)
      if ((await revoked.send('tools/list')).status !== 401)
        this.ledger.breaches.push('a revoked token is not refused');
    return await this.ledger.discrepancies(this.tenant);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#stop();
    await this.#parts.disposeAsync();
  }

  async #stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#lanes);
  }

  async #openOutside(): Promise<void> {
    const { effects } = this.ledger;
    const outside = await mockServer(({ url = '' }, response) => {
      const mark = url.slice(1);
      effects.set(mark, (effects.get(mark) ?? 0) + 1);
      if (mark.startsWith('direct')) return void setTimeout(() => response.end(), EFFECT_MS);
      this.held.add(mark);
      void Promise.all([this.#gate, sleep(EFFECT_MS)]).then(() => {
        this.held.delete(mark);
        response.end();
      });
    });
    this.#outsideUrl = this.#parts.use(outside).url;
  }

  #lane(name: string, pauseMs: number, operate: (mark: number) => Promise<void>): void {
    this.#newestSuccess.set(name, 0);
    const attempt = async (mark: number) => {
      try {
        await operate(mark);
        this.successes++;
        this.#newestSuccess.set(name, Math.max(mark, this.#newestSuccess.get(name)!));
      } catch (error) {
        this.failures.push(`${name}: ${String(error)}`);
      }
    };
    const run = async () => {
      while (!this.#isStopped) {
        const operation: Promise<void> = attempt(++this.#marks).finally(() =>
          this.#underWay.delete(operation),
        );
        this.#underWay.add(operation);
        await Promise.race([operation, sleep(PATIENCE_MS, undefined, { ref: false })]);
        await sleep(pauseMs);
      }
    };
    this.#lanes.push(run());
  }

  async #call(client: OfficialClient, tool: string, mark: string): Promise<void> {
    const { tasks, completed, breaches } = this.ledger;
    const isTask = tool !== 'direct';
    const options = isTask ? { onprogress: () => void tasks.add(mark) } : {};
    const result = await client.call(tool, { mark, url: this.#outsideUrl }, options);
    const [{ text }] = result.content;
    if (result.isError) throw new Error(text);
    if (text !== mark) breaches.push(`${mark} got the reply "${text}"`);
    if (isTask) for (const marks of [tasks, completed]) marks.add(mark);
  }

  async #startTask(tool: string, mark: string): Promise<void> {
    await ExtensionTask.start(this.#server, tool, { mark, url: this.#outsideUrl });
    this.ledger.tasks.add(mark);
  }

  async #deploy(label: string): Promise<void> {
    const { version } = bodyOf(await this.tenant.tryDeploy(sourceOf(label)));
    if (this.ledger.deploys.has(version))
      this.ledger.breaches.push(`two deploys were told version ${version}`);
    this.ledger.deploys.set(version, label);
  }

  async #changeToken(): Promise<void> {
    const { tokenChanges, breaches } = this.ledger;
    const { id, token } = await this.tenant.newToken(['mcp']);
    tokenChanges.push(`token.create token:${id}`);
    const doors = this.cluster.gateways.map((gateway) => at(gateway, this.#server.as(token)));
    // Without the proxy, a gateway may be down. One that is up now has the token in its cache.
    const statusAt = (door: Endpoint) =>
      door.send('tools/list').then(
        ({ status }) => status,
        () => undefined,
      );
    await Promise.all(doors.map(statusAt));
    bodyOf(await this.tenant.api('DELETE', `/tokens/${id}`));
    tokenChanges.push(`token.revoke token:${id}`);
    for (const door of doors) {
      let uses = 0;
      while ((await statusAt(door)) === 200 && ++uses < MOST_USES_WHEN_REVOKED) await sleep(30);
      if (uses === MOST_USES_WHEN_REVOKED) breaches.push(`token ${id} works on after its revocation`);
      else if ((await statusAt(door)) === 401) this.#refused.push(door);
    }
  }

  async #tryRevoked(mark: number): Promise<void> {
    // The newest, which a cache could still hold.
    const door = this.#refused.at(-1 - (mark % Math.min(8, this.#refused.length)));
    const answer = await door?.send('tools/list').catch(() => undefined);
    if (answer?.status === 200) this.ledger.breaches.push('a token that had been refused worked again');
    if (answer && answer.status !== 401) bodyOf(answer);
  }
}
