import { PassThrough } from 'node:stream';
import { PROGRESS_TYPE } from '@berth/contracts';
import type { FastifyReply } from 'fastify';

/** Proxies close a response that is silent for a minute. */
const KEEP_ALIVE_MS = 15_000;

/** A reply that becomes a stream at the first line of progress, so a quick refusal keeps its own status. */
export class ProgressStream {
  #stream: PassThrough | undefined;

  constructor(private readonly reply: FastifyReply) {}

  get hasBegun(): boolean {
    return this.#stream !== undefined;
  }

  readonly progress = (line: string): void => {
    if (!this.#stream) {
      const stream = (this.#stream = new PassThrough());
      const timer = setInterval(() => stream.writable && stream.write('\n'), KEEP_ALIVE_MS);
      stream.once('close', () => clearInterval(timer));
      void this.reply.status(200).type(PROGRESS_TYPE).header('x-accel-buffering', 'no').send(stream);
    }
    if (this.#stream.writable) this.#stream.write(`${JSON.stringify({ progress: line })}\n`);
  };

  end(last: { result: unknown } | { problem: unknown }): void {
    this.#stream?.end(`${JSON.stringify(last)}\n`);
  }
}
