import { stripVTControlCharacters } from 'node:util';

const MOST_LINES = 60;
const LINE_CHARACTERS = 500;

/** Stack frames and other lines that do not describe the error. */
const NOISE = /^\s*(at .*|File ".*|[\^~\s]+|Node\.js v[\d.]+|[\]{}]|Traceback .*|goroutine \d+.*)?$/;
/** How Node, Python, Java and Go report a fatal error. */
const THROWN = /^[\s|]*([\w.$]*(Error|Exception)( \[\w+\])?:|panic:|bwrap:)/;
const COMPLAINT =
  /error|fatal|fail|required|missing|must|invalid|cannot|can't|unable|unknown|not (set|found)|usage:/i;

export class RecentOutput {
  #lines: string[] = [];

  get lines(): string[] {
    return this.#lines;
  }

  /** The line that most likely says why it failed. */
  get cause(): string | undefined {
    const lines = this.#lines;
    const line =
      lines.findLast((each) => THROWN.test(each)) ??
      lines.findLast((each) => COMPLAINT.test(each)) ??
      lines.at(-1);
    return line?.trim().replace(/^bwrap: execvp (.*): No such file or directory$/, 'there is no program $1');
  }

  add(text: string): void {
    const added = text
      .split('\n')
      .slice(-MOST_LINES)
      .map((line) => stripVTControlCharacters(line.slice(0, LINE_CHARACTERS)).trimEnd());
    this.#lines = [...this.#lines, ...added.filter((line) => !NOISE.test(line))].slice(-MOST_LINES);
  }
}
