import { randomUUID } from 'node:crypto';
import type { CallRequest, Limits } from '@berth/contracts';
import type { Lane, Outcome, Program, Runtime, SandboxPool, SandboxSpec } from '@berth/sandbox';

const CALLER = { id: 'deploy', kind: 'anonymous' as const, name: 'deploy', scopes: [] };

export type TrialCall = (method: string, params?: CallRequest['params']) => Promise<Outcome>;

/** Runs programs during a deploy, each in a sandbox that serves nothing else. */
export class Trials {
  constructor(
    private readonly pool: SandboxPool,
    private readonly limits: Limits,
  ) {}

  /** The sandbox is stopped when `use` settles. The spec's recorder also records the calls. */
  async run<T>(
    runtime: Runtime,
    { tenantId, projectId }: Pick<Lane, 'tenantId' | 'projectId'>,
    program: Program,
    spec: SandboxSpec,
    use: (call: TrialCall) => Promise<T>,
  ): Promise<T> {
    const { sandbox, release } = await this.pool.acquire(
      { key: randomUUID(), tenantId, projectId, serverId: '', use: 'once', stateful: false },
      () => runtime.start(program, async () => spec),
    );
    return await use((method, params = {}) =>
      sandbox.call(
        { method, params, caller: CALLER },
        {
          recorder: spec.startupRecorder,
          wallLimit: { ms: this.limits.startup_ms, name: 'startup_ms' },
          observer: { signal: new AbortController().signal, notify() {} },
        },
      ),
    ).finally(release);
  }
}
