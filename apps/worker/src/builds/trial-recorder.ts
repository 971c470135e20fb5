import { BerthError, type GuestLog } from '@berth/contracts';
import type { CallRecorder, MappedError } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';

const MAX_LINES = 5;
const LINE_CHARACTERS = 500;

/** Keeps the last lines that an upload prints at deploy. A program that lacks an API key often prints that and exits. */
export class TrialRecorder implements CallRecorder {
  thrown: MappedError | undefined;
  #lastLines: string[] = [];

  constructor(private readonly secrets: Scrubber) {}

  log({ parts }: GuestLog): void {
    // A stack names lines of the bundle, which mean nothing to its author.
    const line = this.secrets.text(parts.join(''), LINE_CHARACTERS).replace(/\n\s+at .*/s, '');
    this.#lastLines = [...this.#lastLines, line].slice(-MAX_LINES);
  }

  exception(error: MappedError): void {
    this.thrown = error;
  }

  span(): void {}

  outbound() {
    return () => {};
  }

  /** Adds what may have led to a failed start. Only whoever deploys is told this, never a caller. */
  explain(error: BerthError, warnings: string[]): BerthError {
    if (error.code !== 'startup_failed') return error;
    const printed = this.#lastLines.map((line) => `It printed: ${line}`);
    return new BerthError(
      error.code,
      [this.secrets.text(error.message), ...printed, ...warnings].join('\n'),
      error.details,
    );
  }
}
