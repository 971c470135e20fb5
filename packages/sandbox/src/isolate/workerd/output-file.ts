import { closeSync, fstatSync, ftruncateSync, openSync, readSync, unlinkSync } from 'node:fs';
import { type GuestLog, GuestMessage, LOG_MARK, TURN_MARK } from '@berth/contracts';
import type { LastTurn } from '../../calls/call-table.ts';

const EMPTY_AT_BYTES = 1024 * 1024;
const TAIL_BYTES = 512 * 1024;
const TURN = new RegExp(`^${TURN_MARK} (\\d+) (\\d+)$`);

export interface ExitOutput {
  /** Undefined if the file had just been emptied. */
  turn: LastTurn | undefined;
  logs: GuestLog[];
  /** What workerd itself printed. */
  diagnostics: string;
}

function parseLog(json: string): GuestLog[] {
  try {
    const message = GuestMessage.parse(JSON.parse(json));
    return message.type === 'log' ? [message] : [];
  } catch {
    return [];
  }
}

function parseOutput(text: string): ExitOutput {
  const output: ExitOutput = { turn: undefined, logs: [], diagnostics: '' };
  for (const line of text.split('\n')) {
    const turn = TURN.exec(line);
    if (turn) output.turn = { running: Number(turn[1]), latestStarted: Number(turn[2]) };
    else if (line.startsWith(`${LOG_MARK} `)) output.logs.push(...parseLog(line.slice(LOG_MARK.length)));
    else if (line) output.diagnostics += `${line}\n`;
  }
  return output;
}

/**
 * A sandbox's standard output and error. The guest writes a line for every call, so this is a file: a pipe
 * would wake the worker each time. The file is unlinked at once.
 */
export class OutputFile {
  readonly fd: number;
  #size = 0;

  constructor(path: string) {
    this.fd = openSync(path, 'a+', 0o600);
    unlinkSync(path);
  }

  /** Whether anything was written since the previous call. */
  grew(): boolean {
    const { size } = fstatSync(this.fd);
    const grew = size > this.#size;
    this.#size = size;
    if (size > EMPTY_AT_BYTES) {
      ftruncateSync(this.fd);
      this.#size = 0;
    }
    return grew;
  }

  close(): ExitOutput {
    const { size } = fstatSync(this.fd);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(this.fd, tail, 0, tail.length, size - tail.length);
    closeSync(this.fd);
    return parseOutput(tail.toString());
  }
}
