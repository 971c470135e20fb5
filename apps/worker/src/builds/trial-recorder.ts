import { BerthError, type GuestLog } from '@berth/contracts';
import type { CallRecorder, MappedError } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';

const MAX_LINES = 8;
/** Matches stack frames and blank lines, but not Python frames in the upload's own files. */
const NOISE_LINE = /^\s+(at |File "(?!\/app\/)|File ".*\/site-packages\/)|^[\s^~]*$/;
const LINE_CHARACTERS = 500;

/** Keeps the last lines that an upload prints at deploy. A program that lacks an API key often prints that and exits. */
export class TrialRecorder implements CallRecorder {
  thrown: MappedError | undefined;
  #lastLines: string[] = [];

  constructor(private readonly secrets: Scrubber) {}

  log({ parts }: GuestLog): void {
    // A stack names lines of the bundle or of a library, which mean nothing to whoever deploys.
    const lines = this.secrets
      .text(parts.join(''))
      .split('\n')
      .filter((line) => !NOISE_LINE.test(line))
      .map((line) => line.slice(0, LINE_CHARACTERS));
    this.#lastLines = [...this.#lastLines, ...lines].slice(-MAX_LINES);
  }

  hide(text: string): string {
    return text;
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
    const printed = this.#lastLines
      .filter((line) => !error.message.includes(line.trim()))
      .map((line) => `It printed: ${line}`);
    return new BerthError(
      error.code,
      [this.secrets.text(error.message), ...printed, ...warnings].join('\n'),
      error.details,
    );
  }
}
