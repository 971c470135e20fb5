import type { LogLevel } from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';
import type { CallRecorder } from '../../runtime.ts';
import { RecentOutput } from './recent-output.ts';

/** The number of log entries from between calls that are kept for the next call's trace. */
const MOST_WAITING = 20;
const ENTRY_CHARACTERS = 64 * 1024;

type Entry = Parameters<CallRecorder['log']>[0];

export interface OutputContext {
  secrets(): Scrubber;
  /** The start-up recorder, or those of the running calls with the latest last. */
  recorders(): CallRecorder[];
}

/** Records what a process prints. It cannot tell whose call printed it, so each call's private arguments are hidden. */
export class OutputLog {
  readonly recent = new RecentOutput();
  #waiting: Entry[] = [];
  #lastEnded: CallRecorder | undefined;

  constructor(private readonly context: OutputContext) {}

  write(level: LogLevel, given: string, target?: CallRecorder): void {
    const recorders = this.context.recorders();
    let text = this.context.secrets().text(given, ENTRY_CHARACTERS);
    for (const recorder of [...recorders, ...(this.#lastEnded ? [this.#lastEnded] : [])])
      text = recorder.hide(text);
    this.recent.add(text);
    const entry: Entry = { type: 'log', id: 0, serial: 0, level, parts: [text], time: Date.now() };
    const recorder = target ?? recorders.at(-1);
    if (recorder) recorder.log(entry);
    else this.#waiting = [...this.#waiting, entry].slice(-MOST_WAITING);
  }

  callBegan(recorder: CallRecorder): void {
    if (this.#waiting.length > 0) for (const entry of this.#waiting.splice(0)) recorder.log(entry);
  }

  callEnded(recorder: CallRecorder | undefined): void {
    this.#lastEnded = recorder ?? this.#lastEnded;
  }
}
