import { randomUUID } from 'node:crypto';
import type { JsonObject, Limits, Reply, Round } from '@berth/contracts';
import type { CallOptions, Lease, Parked, Sandbox } from '@berth/sandbox';
import type { RunnableVersion } from '../versions/versions.ts';

/** A task's questions expire after `parked_ms`. Its call is kept a little longer, so that the task fails with that reason. */
const SLACK_MS = 5000;

export interface ParkedCall extends Parked {
  version: RunnableVersion;
  /** Kept, so that the process is not ended for being idle. */
  lease: Lease<Sandbox>;
  options: CallOptions;
  /** From the first request. The request that brings the answers has no params. */
  params: JsonObject;
  /** `parked_tasks` is the lower limit, because such a task has a process to itself. */
  limit: 'parked_calls' | 'parked_tasks';
}

/** Cancels the call, and releases its process once the handler's `finally` has run. */
async function dismiss({ lease, callId, options }: ParkedCall): Promise<void> {
  await lease.sandbox.resume(
    callId,
    {},
    { ...options, observer: { signal: AbortSignal.abort(), notify() {} } },
  );
  lease.release();
}

/**
 * The calls whose handlers wait in this worker's sandboxes for an answer. A handler is parked and not run
 * again, because most have side effects before their question, and SDK servers cannot be replayed.
 */
export class ParkedCalls {
  readonly #calls = new Map<string, ParkedCall & { timer: NodeJS.Timeout }>();

  constructor(
    private readonly workerId: string,
    private readonly limits: Limits,
  ) {}

  get size(): number {
    return this.#calls.size;
  }

  /** Takes over the lease. Past its tenant's limit, the call is cancelled instead. */
  park(call: ParkedCall): Round | Reply {
    const { limit, version } = call;
    const others = [...this.#calls.values()].filter(
      (other) => other.version.tenantId === version.tenantId && other.limit === limit,
    );
    if (others.length >= this.limits[limit]) {
      void dismiss(call);
      const message = `The call could not ask its question: ${others.length} of this tenant's are already waiting for an answer (${limit}). It may have partly run.`;
      return { failure: { code: 'parked_limit', message } };
    }
    const parked = `${this.workerId}/${randomUUID()}`;
    const timer = setTimeout(
      () => void this.dismiss(version.projectId, parked),
      this.limits.parked_ms + SLACK_MS,
    );
    this.#calls.set(parked, { ...call, timer });
    return { questions: call.questions, parked };
  }

  /** Removes the call, so that it can be resumed only once. */
  take(projectId: string, parked: string): ParkedCall | undefined {
    const call = this.#calls.get(parked);
    if (call?.version.projectId !== projectId) return undefined;
    this.#calls.delete(parked);
    clearTimeout(call.timer);
    return call;
  }

  async dismiss(projectId: string, parked: string): Promise<void> {
    const call = this.take(projectId, parked);
    if (call) await dismiss(call);
  }

  /** Call it after the sandboxes have ended. */
  close(): void {
    for (const { timer } of this.#calls.values()) clearTimeout(timer);
    this.#calls.clear();
  }
}
