import type { Socket } from 'node:net';

const NEWLINE = 0x0a;
/** The worker spends at most `MOST_MS` of each window on one stream. After that, the stream is paused. */
const [WINDOW_MS, MOST_MS] = [1000, 250];
/** Of a line that is too long, this much of each end is kept. */
const END_BYTES = 512;

export interface LineReader {
  /** The whole lines that arrived together. */
  lines(text: string): void;
  tooLong(start: string, end: string): void;
}

/** Resolves when the stream has ended. Whatever a program writes, the worker's memory and time for it are bounded. */
export function readLines(stream: Socket, mostBytes: number, reader: LineReader): Promise<void> {
  let unfinished: Buffer[] = [];
  let bytes = 0;
  let window = { until: 0, spentMs: 0 };

  function add(part: Buffer): void {
    bytes += part.length;
    unfinished.push(part);
    if (bytes <= mostBytes) return;
    const all = Buffer.concat(unfinished);
    unfinished = [Buffer.concat([all.subarray(0, END_BYTES), all.subarray(-END_BYTES)])];
  }

  function flush(): void {
    const text = Buffer.concat(unfinished).toString();
    if (bytes > mostBytes) reader.tooLong(text.slice(0, END_BYTES), text.slice(-END_BYTES));
    else if (text) reader.lines(text);
    [unfinished, bytes] = [[], 0];
  }

  function take(chunk: Buffer): void {
    const last = chunk.lastIndexOf(NEWLINE);
    if (last === -1) return add(chunk);
    const first = bytes > 0 ? chunk.indexOf(NEWLINE) : -1;
    if (first !== -1) {
      add(chunk.subarray(0, first));
      flush();
    }
    if (last > first + 1) reader.lines(chunk.toString('utf8', first + 1, last));
    if (last + 1 < chunk.length) add(chunk.subarray(last + 1));
  }

  stream.on('data', (chunk: Buffer) => {
    const startedAt = performance.now();
    if (startedAt > window.until) window = { until: startedAt + WINDOW_MS, spentMs: 0 };
    take(chunk);
    window.spentMs += performance.now() - startedAt;
    if (window.spentMs < MOST_MS) return;
    stream.pause();
    setTimeout(() => stream.resume(), window.until - startedAt);
  });
  return new Promise((resolve) => {
    if (stream.closed) resolve();
    stream.once('close', () => (flush(), resolve()));
  });
}
