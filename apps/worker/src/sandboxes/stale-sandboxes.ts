import { repeat, type Repeating } from '@berth/cluster';
import { BerthError, OUTDATED, REVISED } from '@berth/contracts';
import type { Environment, Lane, Sandbox, SandboxPool } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Environments } from '../versions/environments.ts';
import type { Versions } from '../versions/versions.ts';
import { versionOfLane } from './lanes.ts';

const CHECK_MS = 5000;
const BECAUSE_REPLACED = 'the server was deployed again, rolled back, restarted or paused';
const BECAUSE_SECRETS_CHANGED = 'a secret that it held, or its egress grant, was changed';

/** Replaces sandboxes whose version or secrets have changed. A stateful sandbox is updated in place if possible. */
export class StaleSandboxes {
  readonly #catchingUp = new WeakMap<Sandbox, Promise<void>>();
  /** By version, so that its sandboxes share one reading of the secrets. */
  readonly #loading = new Map<string, Promise<Environment>>();

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly pool: SandboxPool,
    private readonly versions: Versions,
    private readonly environments: Environments,
  ) {}

  /** Also polls the database, so that a missed bus message cannot keep an old secret in use. */
  async watch(): Promise<Repeating> {
    const { cluster, telemetry } = this.dependencies;
    const failed = (err: unknown) => telemetry.log.warn({ err }, 'could not look for stale sandboxes');
    await cluster.bus.subscribe(OUTDATED, ({ projectId, serverId }) =>
      this.pool.retire(
        (lane) => lane.projectId === projectId && (serverId === undefined || lane.serverId === serverId),
        serverId === undefined ? 'its tenant was suspended' : BECAUSE_REPLACED,
      ),
    );
    await cluster.bus.subscribe(REVISED, ({ projectId }) => {
      // A starting sandbox may have read the old secrets, and holds no state yet.
      this.pool.retire((lane, sandbox) => lane.projectId === projectId && !sandbox, BECAUSE_SECRETS_CHANGED);
      for (const { lane, sandbox, retired } of this.pool.running)
        if (lane.projectId === projectId && !retired) this.catchUp(lane, sandbox).catch(failed);
    });
    return repeat(CHECK_MS, () => this.#check(), failed);
  }

  isBehind(sandbox: Sandbox, revision = 0): boolean {
    return sandbox.environment.revision < revision || this.#catchingUp.has(sandbox);
  }

  /** Gives the sandbox its project's present secrets, or retires it. Rejects if they cannot be read now. */
  catchUp(lane: Lane, sandbox: Sandbox): Promise<void> {
    let work = this.#catchingUp.get(sandbox);
    if (!work) {
      work = this.#adoptOrRetire(lane, sandbox).finally(() => this.#catchingUp.delete(sandbox));
      this.#catchingUp.set(sandbox, work);
    }
    return work;
  }

  async #adoptOrRetire(lane: Lane, sandbox: Sandbox): Promise<void> {
    const environment = lane.stateful && (await this.#load(lane));
    if (!(environment && (await sandbox.adopt(environment))))
      this.pool.retire((_lane, each) => each === sandbox, BECAUSE_SECRETS_CHANGED);
  }

  /** Undefined if the environment is no longer valid, as when a secret is missing. */
  #load(lane: Lane): Promise<Environment | undefined> {
    const versionId = versionOfLane(lane);
    let loading = this.#loading.get(versionId);
    if (!loading) {
      loading = this.versions
        .get({ projectId: lane.projectId, versionId })
        .then((version) => this.versions.deploymentOf(version))
        .then((deployment) => this.environments.load(deployment))
        .finally(() => this.#loading.delete(versionId));
      this.#loading.set(versionId, loading);
    }
    return loading.catch((error: unknown) =>
      error instanceof BerthError ? undefined : Promise.reject(error),
    );
  }

  async #check(): Promise<void> {
    const running = this.pool.running.filter(({ retired }) => !retired);
    if (running.length === 0) return;
    const stateful = running.filter(({ lane }) => lane.stateful).map(({ lane }) => lane.serverId);
    const projects = await this.dependencies.database.prisma.project.findMany({
      where: { id: { in: [...new Set(running.map(({ lane }) => lane.projectId))] } },
      select: {
        id: true,
        revision: true,
        servers: { where: { id: { in: [...new Set(stateful)] } }, select: { id: true } },
      },
    });
    const servers = new Set(projects.flatMap((project) => project.servers.map(({ id }) => id)));
    // A deleted server's sandbox would otherwise stay idle for a whole day.
    const deleted = new Set(stateful.filter((id) => !servers.has(id)));
    this.pool.retire(({ serverId }) => deleted.has(serverId), BECAUSE_REPLACED);
    const revisions = new Map(projects.map(({ id, revision }) => [id, revision]));
    await Promise.all(
      running
        .filter(
          ({ lane, sandbox }) => sandbox.environment.revision < (revisions.get(lane.projectId) ?? Infinity),
        )
        .map(({ lane, sandbox }) => this.catchUp(lane, sandbox)),
    );
  }
}
