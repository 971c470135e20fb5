import { randomUUID } from 'node:crypto';
import { type InputCheckRequest, Misfits } from '@berth/contracts';
import { Cancellation } from '@berth/hot-path';
import {
  type Bundle,
  bundle,
  type Environment,
  NOT_STARTED,
  readGuestFile,
  Sandbox,
  type SandboxHost,
  type SandboxPool,
  UploadedFiles,
} from '@berth/sandbox';
import { REDACTED, Scrubber } from '@berth/scrubber';
import { z } from 'zod';
import { TrialWitness } from './trial-witness.ts';

const SOURCE = 'input-checker.js';
const CPU_MS = 2000;
const CHECKER = { id: 'deploy', kind: 'anonymous' as const, name: 'deploy', scopes: [] };

const NOTHING: Environment = {
  revision: 0,
  variables: {},
  secretNames: [],
  scrubber: Scrubber.NONE,
  egress: {
    allow: [],
    ca: null,
    hosts: [],
    seals: [],
    dataUrl: 'none:',
    answerData: () => Promise.reject(new Error('It has no tables.')),
  },
};

const Answer = z.object({ content: z.tuple([z.object({ text: z.string() })]) });

/** Holds recorded inputs against schemas, in a sandbox that has none of the tenant's code. */
export class InputChecker {
  #bundle: Bundle | undefined;

  constructor(
    private readonly host: SandboxHost,
    private readonly pool: SandboxPool,
  ) {}

  /** If the schemas take too long, none is answered. */
  async check({ tenantId, projectId, checks }: InputCheckRequest): Promise<Misfits> {
    const { limits } = this.host;
    this.#bundle ??= await bundle(
      new UploadedFiles({ files: { [SOURCE]: await readGuestFile(SOURCE) } }, limits),
      limits,
    );
    const { code, sourceMap } = this.#bundle;
    const witness = new TrialWitness(Scrubber.NONE);
    const spec = {
      kind: 'server',
      slug: 'checker',
      sourceMap,
      environment: NOTHING,
      cpuMs: CPU_MS,
      startup: witness,
      onNotification() {},
    } as const;
    const { sandbox, release } = await this.pool.acquire(
      { key: randomUUID(), tenantId, projectId, serverId: '', use: 'once', stateful: false },
      () => Sandbox.start(this.host, code, async () => spec),
    );
    const outcome = await sandbox
      .call(
        {
          method: 'tools/call',
          params: { name: 'check', arguments: { checks, redacted: REDACTED } },
          caller: CHECKER,
        },
        {
          witness,
          wall: { ms: limits.startup_ms, name: 'startup_ms' },
          observer: { cancellation: new Cancellation(), notify() {} },
        },
      )
      .finally(release);
    if (outcome === NOT_STARTED || !('result' in outcome) || outcome.result.isError)
      return checks.map(() => null);
    return Misfits.parse(JSON.parse(Answer.parse(outcome.result).content[0].text));
  }
}
