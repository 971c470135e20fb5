import { PROGRESS, type Reply } from '@berth/contracts';
import { approvalPageOf, statusMessage } from '../tasks/status-message.ts';
import { type Script, ScriptEnd } from './inner-calls.ts';
import { replyTo } from './script-output.ts';
import { ScriptSandbox } from './script-sandbox.ts';
import { type ScriptParts, ScriptSteps } from './script-steps.ts';

const TICK_MS = 250;
const REPORT_MS = 10_000;

const NEVER_ENDS = {
  text: 'The script waits for a promise that nothing will settle.',
  isError: true,
  printed: '',
};

/** One attempt at a script, on this gateway. The script gets its calls' results one at a time, in an order that is stored. */
export class ScriptRun {
  readonly #outcome = Promise.withResolvers<Reply | undefined>();
  readonly #steps: ScriptSteps;
  readonly #sandbox: ScriptSandbox;

  constructor(
    readonly script: Script,
    private readonly parts: ScriptParts,
  ) {
    this.#steps = new ScriptSteps(script, parts, {
      changed: () => this.#report(),
      failed: (error) => this.#fail(error),
    });
    this.#sandbox = new ScriptSandbox(parts.worker, script, parts.settings.limits, () =>
      this.#steps.history(),
    );
  }

  /** Undefined if the attempt was abandoned. */
  async run(): Promise<Reply | undefined> {
    using _clock = this.#keepTime();
    this.#drive().then(this.#outcome.resolve, (error) => this.#fail(error));
    try {
      return await this.#outcome.promise;
    } finally {
      this.#sandbox.close();
      this.#steps.close();
    }
  }

  /** Call it when the script has been cancelled, or another gateway has taken it over. */
  abandon(): void {
    this.#outcome.resolve(undefined);
  }

  /** Lets direct calls finish and starts no new ones, so that another gateway can resume the script. */
  async handOver(): Promise<void> {
    await this.#steps.settle();
    this.abandon();
  }

  #fail(error: unknown): void {
    if (error instanceof ScriptEnd) this.#outcome.resolve(error.reply);
    else this.#outcome.reject(error);
  }

  async #drive(): Promise<Reply> {
    const steps = this.#steps;
    await steps.recall();
    let turn = await this.#sandbox.advance();
    for (;;) {
      if (!turn.end?.isError) for (const call of turn.calls) steps.launch(call);
      if (turn.end || steps.open === 0) break;
      const { id, finished } = await steps.next();
      turn = await this.#sandbox.advance({ id, result: finished.result });
    }
    const end = turn.end ?? NEVER_ENDS;
    // Calls that the script did not await still run to their end.
    let lateErrors = '';
    while (steps.open > 0 && !end.isError) {
      const { tool, finished } = await steps.next();
      if ('error' in finished.result)
        lateErrors += `${tool} failed after the script had ended: ${finished.result.error}\n`;
    }
    await steps.settle();
    return replyTo(
      { ...end, printed: lateErrors + end.printed },
      steps.succeeded,
      this.parts.settings.limits,
    );
  }

  #report(): void {
    const [waiting] = this.#steps.awaitingApproval.values();
    const message = waiting
      ? `${statusMessage(waiting)} of ${waiting.tool}: ${approvalPageOf(this.parts.settings, waiting)}`
      : `${this.#steps.done} of its calls have finished`;
    const number = ++this.script.lastEvent;
    const notification = { method: PROGRESS, params: { progress: number, message } };
    // A failure to record progress must not end the script.
    this.parts.tasks.record(this.script, [{ number, notification }]).catch(() => {});
  }

  /** Enforces `script_ms`. Time spent waiting for approval does not count. */
  #keepTime(): Disposable {
    const { script_ms } = this.parts.settings.limits;
    const message = `The script ran for more than ${script_ms} ms (script_ms).`;
    let [ticks, usedMs] = [0, 0];
    return setInterval(() => {
      if (++ticks % (REPORT_MS / TICK_MS) === 0) this.#report();
      if (this.#steps.awaitingApproval.size === 0 && (usedMs += TICK_MS) > script_ms)
        this.#outcome.resolve({ failure: { code: 'wall_time_limit', message } });
    }, TICK_MS);
  }
}
