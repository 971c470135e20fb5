import type { Socket } from 'node:net';
import { type Connection, parseMessage, type RpcMessage } from '@berth/mcp-client';
import { readLines } from '../output/lines.ts';

/** Where a message may begin, after output that had no line break of its own. */
const MESSAGE_START = /\{\s*"(jsonrpc|id|result|error|method)"\s*:/g;
const MOST_STARTS = 4;
/** SDKs write a reply's id either near its start or last. */
const [ID_FIRST, ID_LAST] = [
  /^\{(?:\s*"jsonrpc"\s*:\s*"2\.0"\s*,)?\s*"id"\s*:\s*(\d+)/,
  /"id"\s*:\s*(\d+)[^{}]*\}\s*$/,
];
/** The limit on requests that are buffered while the program does not read its input. */
const MOST_UNREAD_BYTES = 64 * 1024 * 1024;

/** The code of the error that stands in for a reply that is too large to read. */
export const TOO_LARGE = -32_099;

/** The message that ends a line, and whatever came before it. */
export function splitLine(line: string): { stray: string; message?: RpcMessage } {
  const whole = line.startsWith('{') ? parseMessage(line) : undefined;
  if (whole) return { stray: '', message: whole };
  let tries = 0;
  for (const { index } of line.matchAll(MESSAGE_START)) {
    const message = parseMessage(line.slice(index));
    if (message) return { stray: line.slice(0, index), message };
    if (++tries === MOST_STARTS) break;
  }
  return { stray: line };
}

export class StdioConnection implements Connection {
  onMessage: Connection['onMessage'] = () => {};
  readonly ended: Promise<void>;

  constructor(
    private readonly stream: Socket,
    mostBytes: number,
    onStray: (text: string) => void,
  ) {
    this.ended = readLines(stream, mostBytes, {
      lines: (text) => {
        const strays: string[] = [];
        for (const line of text.split('\n')) {
          const { stray, message } = splitLine(line);
          if (stray.trim()) strays.push(stray);
          try {
            if (message) this.onMessage(message);
          } catch {
            // A deeply nested message can throw, and must not crash the worker.
            strays.push('A message of the server could not be read.');
          }
        }
        if (strays.length > 0) onStray(strays.join('\n'));
      },
      tooLong: (start, end) => {
        const id = (ID_FIRST.exec(start) ?? ID_LAST.exec(end))?.[1];
        if (id) this.onMessage({ jsonrpc: '2.0', id: Number(id), error: { code: TOO_LARGE, message: '' } });
      },
    });
  }

  async send(message: RpcMessage): Promise<void> {
    if (this.stream.writableLength > MOST_UNREAD_BYTES)
      throw new Error('The server has stopped reading its input.');
    // If the program has gone, its exit settles the call.
    if (!this.stream.writable) return;
    // The messages of one turn go in one write, which wakes the program once.
    if (this.stream.writableCorked === 0) {
      this.stream.cork();
      setImmediate(() => this.stream.uncork());
    }
    this.stream.write(`${JSON.stringify(message)}\n`);
  }
}
