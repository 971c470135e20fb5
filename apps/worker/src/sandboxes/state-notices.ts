import { randomUUID } from 'node:crypto';
import { repeat, type Repeating } from '@berth/cluster';
import {
  type Caller,
  type CallRequest,
  identityOf,
  isJsonObject,
  type Reply,
  type Round,
  STATE_LOST,
  USES_STATE,
} from '@berth/contracts';
import type { ExitCause, Sandbox } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';
import type { RunnableVersion } from '../versions/versions.ts';

const DAY_MS = 86_400_000;
/** A caller who stays away for longer is taken for a new one. */
const REMEMBERED_MS = 90 * DAY_MS;

const WENT_OVER_MEMORY = 'it went over its memory limit';
const WHY_IT_ENDED: Partial<Record<ExitCause, string>> = {
  cpu: 'it went over its CPU limit',
  memory: WENT_OVER_MEMORY,
  heap: WENT_OVER_MEMORY,
  threads: 'it went over its limit of processes (process_threads)',
  volume: "it went over its volume's limit (volume_mb)",
  exit: 'it exited',
  crash: 'it crashed',
};

interface Notice {
  /** Resolves to the notice, if state was lost. It stays pending until a result or an error has carried it. */
  addTo(reply: Reply | Round): Promise<string | undefined>;
}

interface Process {
  id: string;
  /** By caller: what they have yet to be told, if anything. */
  notices: Map<string, Promise<string | undefined>>;
}

/**
 * Tells a caller that state was lost, when another process serves them than last time. The last process is stored in
 * the database, so this works across restarts and workers. It is read once for each caller and process.
 */
export class StateNotices {
  readonly #processes = new WeakMap<Sandbox, Process>();
  /** The writes that say why processes ended. */
  #writing: Promise<unknown> = Promise.resolve();
  readonly #pruning: Repeating;

  constructor(private readonly dependencies: WorkerDependencies) {
    const { stateHolder } = dependencies.database.prisma;
    const prune = () =>
      stateHolder.deleteMany({ where: { updatedAt: { lt: new Date(Date.now() - REMEMBERED_MS) } } });
    this.#pruning = repeat(DAY_MS, prune, this.#failed);
  }

  /** Call it as the call begins, so that the database is asked meanwhile. Undefined for a call that uses no state. */
  due(sandbox: Sandbox, version: RunnableVersion, { caller, method }: CallRequest): Notice | undefined {
    const holdsState = version.state === 'shared' || (version.state === 'per_caller' && !caller.oneRequest);
    if (!holdsState || !USES_STATE.has(method)) return undefined;
    let process = this.#processes.get(sandbox);
    if (!process) this.#processes.set(sandbox, (process = { id: randomUUID(), notices: new Map() }));
    const { id, notices } = process;
    const key = keyOf(caller);
    if (!notices.has(key)) {
      // A failed look-up must not fail the call. The next call tries again.
      const forget = (error: unknown) => (notices.delete(key), this.#failed(error));
      notices.set(key, this.#register(version, key, id).catch(forget));
    }
    return {
      async addTo(reply) {
        const lost = await notices.get(key);
        if ('result' in reply) {
          const meta = isJsonObject(reply.result._meta) ? reply.result._meta : {};
          // A sandbox that keeps sessions at another server adds its own notice when one has ended.
          if (!lost) return typeof meta[STATE_LOST] === 'string' ? meta[STATE_LOST] : undefined;
          reply.result._meta = { ...meta, [STATE_LOST]: lost };
        } else if (lost && 'error' in reply) reply.error.message += `\n${lost}`;
        else return lost;
        notices.set(key, Promise.resolve(undefined));
        return lost;
      },
    };
  }

  /** Stores why a process ended, in words that follow "because". Without `why`, it ended by itself. */
  lost(sandbox: Sandbox, why = sandbox.exitCause && WHY_IT_ENDED[sandbox.exitCause]): void {
    const process = this.#processes.get(sandbox);
    if (!process || !why) return;
    const { stateHolder } = this.dependencies.database.prisma;
    const write = Promise.all(process.notices.values())
      .then(() => stateHolder.updateMany({ where: { processId: process.id }, data: { endedBecause: why } }))
      .catch(this.#failed);
    this.#writing = Promise.all([this.#writing, write]).then(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([this.#pruning.stop(), this.#writing]);
  }

  async #register(
    { serverId, runtime }: RunnableVersion,
    caller: string,
    processId: string,
  ): Promise<string | undefined> {
    await this.#writing;
    const [before] = await this.dependencies.database.prisma.$queryRaw<{ why: string | null }[]>`
      WITH before AS (
        SELECT ended_because AS why FROM state_holders
        WHERE server_id = ${serverId} AND caller = ${caller} AND process_id <> ${processId}
      ), noted AS (
        INSERT INTO state_holders (server_id, caller, process_id, updated_at)
        SELECT id, ${caller}, ${processId}, ${new Date()} FROM servers WHERE id = ${serverId} FOR KEY SHARE
        ON CONFLICT (server_id, caller) DO UPDATE
          SET process_id = excluded.process_id, ended_because = NULL, updated_at = excluded.updated_at
      )
      SELECT why FROM before`;
    if (!before) return undefined;
    const why = before.why ?? 'its worker stopped, or another version or worker served your last call';
    const lost =
      runtime === 'process' ? 'What it held only in memory' : 'What it remembered from your earlier calls';
    return `The server was started afresh, because ${why}. ${lost} is gone.`;
  }

  readonly #failed = (err: unknown): undefined => {
    this.dependencies.telemetry.log.warn({ err }, 'could not note which process holds state');
  };
}

/** Callers whose identity lasts one request share a key, so only one of them gets the notice. */
const keyOf = (caller: Caller) => (caller.oneRequest ? '' : identityOf(caller).toWellFormed());
