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
import type { Ending, Sandbox } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';
import type { RunnableVersion } from './versions.ts';

const DAY_MS = 86_400_000;
/** A caller who stays away for longer is taken for a new one. */
const REMEMBERED_MS = 90 * DAY_MS;

const WENT_OVER_MEMORY = 'it went over its memory limit';
const WHY_IT_ENDED: Partial<Record<Ending, string>> = {
  cpu: 'it went over its CPU limit',
  memory: WENT_OVER_MEMORY,
  heap: WENT_OVER_MEMORY,
  exit: 'it called process.exit()',
  crash: 'it crashed',
};

interface Notice {
  /** Resolves to the sentence, if state has been lost. Only a result can carry it, so it stays due until one has. */
  addTo(reply: Reply | Round): Promise<string | undefined>;
}

interface Process {
  id: string;
  /** By caller: what they have yet to be told, if anything. */
  notices: Map<string, Promise<string | undefined>>;
}

/**
 * Tells a caller when the process that served them last is not the one that serves them now. The database knows
 * which that was, so this holds across restarts and workers. It is asked once for each caller and process.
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
      // A call does not fail for want of a notice. The next one asks again.
      const forget = (error: unknown) => (notices.delete(key), this.#failed(error));
      notices.set(key, this.#register(version.serverId, key, id).catch(forget));
    }
    return {
      async addTo(reply) {
        const lost = await notices.get(key);
        if (!('result' in reply)) return lost;
        const meta = isJsonObject(reply.result._meta) ? reply.result._meta : {};
        // A remote server's sandbox gives a notice of its own, of a session that has ended.
        if (!lost) return typeof meta[STATE_LOST] === 'string' ? meta[STATE_LOST] : undefined;
        reply.result._meta = { ...meta, [STATE_LOST]: lost };
        notices.set(key, Promise.resolve(undefined));
        return lost;
      },
    };
  }

  /** `why` follows "because". Without it, the process has ended by itself. */
  lost(sandbox: Sandbox, why = sandbox.ending && WHY_IT_ENDED[sandbox.ending]): void {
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

  async #register(serverId: string, caller: string, processId: string): Promise<string | undefined> {
    await this.#writing;
    const [before] = await this.dependencies.database.prisma.$queryRaw<{ why: string | null }[]>`
      WITH before AS (
        SELECT ended_because AS why FROM state_holders
        WHERE server_id = ${serverId} AND caller = ${caller} AND process_id <> ${processId}
      ), noted AS (
        INSERT INTO state_holders (server_id, caller, process_id, updated_at)
        SELECT id, ${caller}, ${processId}, ${new Date()} FROM servers WHERE id = ${serverId}
        ON CONFLICT (server_id, caller) DO UPDATE
          SET process_id = excluded.process_id, ended_because = NULL, updated_at = excluded.updated_at
      )
      SELECT why FROM before`;
    if (!before) return undefined;
    const why = before.why ?? 'its worker stopped, or another version or worker served your last call';
    return `The server was started afresh, because ${why}. What it remembered from your earlier calls is gone.`;
  }

  readonly #failed = (err: unknown): undefined => {
    this.dependencies.telemetry.log.warn({ err }, 'could not note which process holds state');
  };
}

/** Callers who are known for only one request cannot be told apart, so one of them is told. */
const keyOf = (caller: Caller) => (caller.oneRequest ? '' : identityOf(caller).toWellFormed());
