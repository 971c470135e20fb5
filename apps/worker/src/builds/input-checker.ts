import { type InputCheckRequest, Misfits } from '@berth/contracts';
import { NOT_STARTED, type Program, readGuestFile, type IsolateRuntime } from '@berth/sandbox';
import { REDACTED } from '@berth/scrubber';
import { jsonIn, builtInServerSpec } from './built-in-servers.ts';
import type { Trials } from './trials.ts';

const SOURCE = 'input-checker.js';
const CPU_MS = 2000;

/** Validates recorded inputs against a tenant's schemas. A schema can take any amount of time, so this uses a sandbox. */
export class InputChecker {
  #program: Program | undefined;

  constructor(
    private readonly runtime: IsolateRuntime,
    private readonly trials: Trials,
  ) {}

  /** If the schemas take too long, every check's answer is null. */
  async check({ checks, ...owner }: InputCheckRequest): Promise<Misfits> {
    this.#program ??= await this.runtime.build({ files: { [SOURCE]: await readGuestFile(SOURCE) } });
    const outcome = await this.trials.run(
      this.runtime,
      owner,
      this.#program,
      builtInServerSpec(owner.tenantId, 'checker', CPU_MS),
      (call) => call('tools/call', { name: 'check', arguments: { checks, redacted: REDACTED } }),
    );
    if (outcome === NOT_STARTED || !('result' in outcome) || outcome.result.isError)
      return checks.map(() => null);
    return Misfits.parse(jsonIn(outcome.result));
  }
}
