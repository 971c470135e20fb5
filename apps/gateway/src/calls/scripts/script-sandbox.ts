import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BerthError,
  interrupted,
  type Limits,
  type ScriptInput,
  type ScriptTurn,
  type WorkerLink,
} from '@berth/contracts';
import { type Script, ScriptEnd } from './inner-calls.ts';

const RETRY_MS = 250;
const MOST_LOSSES = 10;

export const DIVERGED = interrupted(
  'The script was resumed, and did not make the calls that it had made before, so it was stopped.',
);

type Result = Extract<ScriptInput, { id: number }>;

/** A script's isolate on a worker. If the isolate is lost, the script is replayed in a new one from its stored results. */
export class ScriptSandbox {
  #runId: string | undefined;
  #isClosed = false;

  constructor(
    private readonly worker: WorkerLink,
    private readonly script: Script,
    private readonly limits: Limits,
    /** The results that the script has received, in order. */
    private readonly history: () => Promise<Result[]>,
  ) {}

  /** `latest` is in the history already. After a replay, the turn has all of the script's calls so far. */
  async advance(latest?: Result): Promise<ScriptTurn> {
    let turn = latest && this.#runId ? await this.#send(latest) : null;
    for (let losses = 0; !turn; losses++) {
      if (losses > MOST_LOSSES)
        throw new ScriptEnd(interrupted('The script was interrupted because its sandbox kept being lost.'));
      turn = await this.#replay();
    }
    return turn;
  }

  close(): void {
    this.#isClosed = true;
    this.#release();
  }

  #release(): void {
    // If the worker is unreachable, the isolate ends when it has been idle.
    if (this.#runId) this.worker.endScript({ runId: this.#runId }).catch(() => {});
  }

  async #replay(): Promise<ScriptTurn | null> {
    const { id, code, createdAt } = this.script;
    this.#release();
    this.#runId = randomUUID();
    const start = { code, now: createdAt.getTime(), seed: id, outputBytes: this.limits.script_output_bytes };
    let whole = await this.#send({ start });
    for (const result of await this.history()) {
      if (!whole || whole.end) break;
      if (!whole.calls.some((call) => call.id === result.id)) throw new ScriptEnd(DIVERGED);
      const turn = await this.#send(result);
      whole = turn && { calls: [...whole.calls, ...turn.calls], end: turn.end };
    }
    return whole;
  }

  /** Waits while no worker has room to start it. */
  async #send(input: ScriptInput): Promise<ScriptTurn | null> {
    const { project, tenant } = this.script.server;
    const place = { runId: this.#runId ?? '', tenantId: project.tenantId, projectId: project.id };
    while (!this.#isClosed) {
      try {
        const answer = await this.worker.advanceScript({
          ...place,
          sandboxQuota: tenant.quotas.sandboxes ?? undefined,
          input,
        });
        if (this.#isClosed) this.#release();
        if (answer && 'failure' in answer) throw new ScriptEnd(answer);
        return answer;
      } catch (error) {
        if (!(error instanceof BerthError && ['overloaded', 'unavailable'].includes(error.code))) throw error;
        if (!('start' in input)) return null;
        await sleep(RETRY_MS);
      }
    }
    throw new ScriptEnd(undefined);
  }
}
