import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { CLIENTS, type OfficialClient } from './clients.ts';
import { at, type TestCluster } from './cluster.ts';
import type { Endpoint } from './endpoint.ts';
import type { Answer } from './http.ts';
import { Lanes } from './lanes.ts';
import { Ledger, type MayEnd } from './ledger.ts';
import { ALLOWED, mockServer } from './mock-server.ts';
import { serverWith } from './sources.ts';
import { ExtensionTask } from './tasks.ts';
import { newTenant, type Tenant } from './tenant.ts';

/** News of a revocation takes a moment to reach another gateway, and a cached token would last for a minute. */
const MOST_USES_WHEN_REVOKED = 100;

const USUAL = {
  deployEveryMs: 2500,
  /** How long the outside world takes to answer. */
  effectMs: 100,
  /** Multiplies the pauses between calls. */
  slowness: 1,
  mostUsesWhenRevoked: MOST_USES_WHEN_REVOKED,
  outsideHost: ALLOWED,
};
type Options = typeof USUAL;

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

export function bodyOf({ status, body }: Answer): any {
  if (status >= 300) throw new Error(`${status} ${JSON.stringify(body)}`);
  return body;
}

/** Calls and tasks from the official clients, with deploys and token changes among them, until it is stopped. */
export class MixedLoad implements AsyncDisposable {
  readonly ledger = new Ledger();
  readonly lanes = new Lanes();
  /** Requests of tools that the outside world has not answered yet. */
  readonly held = new Set<string>();
  tenant!: Tenant;
  /** A request for `/<mark>` here is an effect in the ledger. */
  outsideUrl = '';
  #server!: Endpoint;
  #gate: Promise<void> | undefined;
  readonly #parts = new AsyncDisposableStack();
  /** Revoked tokens, each at a gateway that has refused it. */
  readonly #refused: Endpoint[] = [];

  private constructor(
    private readonly cluster: TestCluster,
    private readonly options: Options,
  ) {}

  static async start(cluster: TestCluster, options: Partial<Options> = {}): Promise<MixedLoad> {
    const load = new MixedLoad(cluster, { ...USUAL, ...options });
    const { deployEveryMs, slowness } = load.options;
    await load.#openOutside();
    load.tenant = await newTenant(cluster);
    load.#server = await load.tenant.deploy(sourceOf('first'));
    for (const [name, connect] of CLIENTS) {
      const { token } = await load.tenant.newToken(['mcp']);
      const client = load.#parts.use(await connect(load.#server.as(token)));
      // Two at a time on one client, so that replies could be crossed.
      for (const tool of ['direct', 'direct', 'once', 'repeatable'])
        load.lanes.add(`${tool} by ${name}`, (tool === 'direct' ? 250 : 900) * slowness, (mark) =>
          load.#call(client, tool, `${tool}-${mark}`),
        );
    }
    for (const tool of ['once', 'repeatable'])
      load.lanes.add(`${tool} by the Tasks extension`, 1000 * slowness, (mark) =>
        load.#startTask(tool, `${tool}-${mark}`),
      );
    load.lanes.add('deploy', deployEveryMs, (mark) => load.#deploy(`<deploy ${mark}>`));
    load.lanes.add('token', 800 * slowness, () => load.#changeToken());
    load.lanes.add('revoked token', 200 * slowness, (mark) => load.#tryRevoked(mark));
    return load;
  }

  /** Keeps tasks in mid-call, until the result is disposed of. */
  holdTasks(): Disposable {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#gate = promise;
    return { [Symbol.dispose]: resolve };
  }

  /** Stops, lets every task finish, and resolves to all that the platform has lost or done twice. */
  async reckon(mayEnd?: MayEnd): Promise<string[]> {
    await this.lanes.stop();
    await eventually(async () => {
      const unfinished = (await this.ledger.allTasks(this.tenant)).filter(({ finished_at }) => !finished_at);
      if (unfinished.length > 0) throw new Error(`Unfinished: ${JSON.stringify(unfinished.slice(0, 3))}`);
    });
    for (const revoked of this.#refused)
      if ((await revoked.send('tools/list')).status !== 401)
        this.ledger.breaches.push('a revoked token is not refused');
    return await this.ledger.discrepancies(this.tenant, mayEnd);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.lanes.stop();
    await this.#parts.disposeAsync();
  }

  async #openOutside(): Promise<void> {
    const { effects } = this.ledger;
    const { effectMs, outsideHost } = this.options;
    const outside = await mockServer(({ url = '' }, response) => {
      const mark = url.slice(1);
      effects.set(mark, (effects.get(mark) ?? 0) + 1);
      if (mark.startsWith('direct')) return void setTimeout(() => response.end(), effectMs);
      this.held.add(mark);
      void Promise.all([this.#gate, sleep(effectMs)]).then(() => {
        this.held.delete(mark);
        response.end();
      });
    }, outsideHost);
    this.outsideUrl = this.#parts.use(outside).url;
  }

  async #call(client: OfficialClient, tool: string, mark: string): Promise<void> {
    const { tasks, completed, givenUp, breaches } = this.ledger;
    const isTask = tool !== 'direct';
    const options = isTask ? { onprogress: () => void tasks.add(mark) } : {};
    const result = await client.call(tool, { mark, url: this.outsideUrl }, options).catch((error: Error) => {
      if (error.message.endsWith('Request timed out')) givenUp.add(mark);
      throw error;
    });
    const [{ text }] = result.content;
    if (result.isError) throw new Error(text);
    if (text !== mark) breaches.push(`${mark} got the reply "${text}"`);
    if (isTask) for (const marks of [tasks, completed]) marks.add(mark);
  }

  async #startTask(tool: string, mark: string): Promise<void> {
    await ExtensionTask.start(this.#server, tool, { mark, url: this.outsideUrl });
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
    const { mostUsesWhenRevoked } = this.options;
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
      while ((await statusAt(door)) === 200 && ++uses < mostUsesWhenRevoked) await sleep(30);
      if (uses === mostUsesWhenRevoked) breaches.push(`token ${id} works on after its revocation`);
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
