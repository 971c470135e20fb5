import { type Limits, type ScriptAnswer, type ScriptRequest, ScriptTurn } from '@berth/contracts';
import {
  type IsolateRuntime,
  NOT_STARTED,
  type Outcome,
  type Program,
  readGuestFile,
  type Sandbox,
  type SandboxPool,
} from '@berth/sandbox';
import { Scrubber } from '@berth/scrubber';
import { jsonIn, builtInServerSpec } from '../builds/built-in-servers.ts';
import { TrialRecorder } from '../builds/trial-recorder.ts';

const SOURCE = 'script-runner.js';
const CALLER = { id: 'script', kind: 'anonymous' as const, name: 'script', scopes: [] };
/** A script that waits for longer gives up its sandbox. Its gateway replays it in another. */
const IDLE_MS = 15_000;

interface Held {
  sandbox: Sandbox;
  release: () => void;
  /** CPU used by start-up, which is not charged to the script. */
  startCpuMs: number;
  idle?: NodeJS.Timeout;
}

const CRASHED: ScriptAnswer = {
  failure: { code: 'sandbox_crashed', message: 'The script broke its sandbox.' },
};

/** Each script has a fresh isolate of its own, with no secret and no network. */
export class ScriptSandboxes {
  readonly #held = new Map<string, Held>();
  #program: Promise<Program> | undefined;

  constructor(
    private readonly runtime: IsolateRuntime,
    private readonly pool: SandboxPool,
    private readonly limits: Limits,
  ) {}

  async advance(request: ScriptRequest): Promise<ScriptAnswer> {
    const { runId, input } = request;
    const held = 'start' in input ? await this.#start(request) : this.#held.get(runId);
    if (!held) return null;
    clearTimeout(held.idle);
    const outcome = await held.sandbox.call(
      { method: 'tools/call', params: { name: 'turn', arguments: { input } }, caller: CALLER },
      {
        recorder: new TrialRecorder(Scrubber.NONE),
        wallLimit: { ms: this.limits.call_wall_ms, name: 'call_wall_ms' },
        observer: { signal: new AbortController().signal, notify() {} },
      },
    );
    const answer = this.#answerTo(outcome, held.sandbox.status.cpu_ms - held.startCpuMs);
    if (answer && 'calls' in answer && !answer.end)
      held.idle = setTimeout(() => this.end(runId), IDLE_MS).unref();
    else this.end(runId);
    return answer;
  }

  end(runId: string): void {
    const held = this.#held.get(runId);
    if (!held) return;
    this.#held.delete(runId);
    clearTimeout(held.idle);
    held.release();
  }

  async #start({ runId, tenantId, projectId, sandboxQuota }: ScriptRequest): Promise<Held> {
    this.#program ??= readGuestFile(SOURCE).then((code) => this.runtime.build({ files: { [SOURCE]: code } }));
    const program = await this.#program.catch((error: unknown) => {
      this.#program = undefined;
      throw error;
    });
    const spec = builtInServerSpec(tenantId, 'script', this.limits.script_cpu_ms);
    const lane = { key: runId, tenantId, projectId, serverId: '', use: 'once', stateful: false } as const;
    const lease = await this.pool.acquire(lane, async (reserveQuota) => {
      if (sandboxQuota !== undefined) await reserveQuota(sandboxQuota);
      return await this.runtime.start(program, async () => spec);
    });
    const held = { ...lease, startCpuMs: lease.sandbox.status.cpu_ms };
    this.#held.set(runId, held);
    return held;
  }

  #answerTo(outcome: Outcome, cpuMs: number): ScriptAnswer {
    const { script_cpu_ms } = this.limits;
    if (outcome === NOT_STARTED) return null;
    const failure = 'failure' in outcome ? outcome.failure : undefined;
    if (failure?.code === 'cpu_limit' || cpuMs > script_cpu_ms)
      return {
        failure: {
          code: 'cpu_limit',
          message: `The script used more than ${script_cpu_ms} ms of CPU (script_cpu_ms).`,
        },
      };
    if (failure) return failure.code === 'interrupted' ? null : { failure };
    try {
      return 'result' in outcome ? ScriptTurn.parse(jsonIn(outcome.result)) : CRASHED;
    } catch {
      return CRASHED;
    }
  }
}
