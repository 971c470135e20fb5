import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Settings } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import { SETTINGS, TELEMETRY } from './dependencies.ts';

/** Smaller replies are not counted: the system's buffers nearly always take them at once. */
export const COUNTED_BYTES = 64 * 1024;
const SWEEP_MS = 1000;

/** Changes whenever the client reads. During one large write, only the socket's handle shows progress. */
function progressOf(socket: Socket): number {
  const { _handle: handle } = socket as { _handle?: { writeQueueSize: number } | null };
  return socket.bytesWritten - socket.writableLength - (handle?.writeQueueSize ?? 0);
}

/** Replies that their clients do not read stay in our memory. This bounds them in time and in bytes. */
@Injectable()
export class UnsentReplies implements OnModuleDestroy {
  /** Large unsent replies and their owners' ids, oldest first. */
  readonly #large = new Map<ServerResponse, string>();
  readonly #stalled = new WeakMap<Socket, { progress: number; since: number }>();
  readonly #closed;
  #sweep: NodeJS.Timeout | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) { metrics }: Telemetry,
  ) {
    this.#closed = metrics.countsBy(
      'berth_unread_replies_total',
      'Connections that were closed because their clients did not read',
      'limit',
      ['write_ms', 'unsent_bytes'],
    );
  }

  /** Gives every connection's writes a deadline. */
  watch(connections: ReadonlySet<Socket>): void {
    this.#sweep = setInterval(
      () => {
        for (const socket of connections) this.#checkProgress(socket);
        this.#forgetSent();
      },
      Math.min(SWEEP_MS, this.settings.limits.write_ms),
    );
  }

  /** Counts large replies of Fastify's routes, such as a table's rows, against the project in the URL. */
  countOn(fastify: FastifyInstance): void {
    fastify.addHook('onSend', ({ params }, { raw }, payload, done) => {
      const { pid = '' } = (params ?? {}) as { pid?: string };
      const isLarge =
        (typeof payload === 'string' || Buffer.isBuffer(payload)) && payload.length >= COUNTED_BYTES;
      if (isLarge) setImmediate(() => this.count(raw, pid));
      done(null, payload);
    });
  }

  onModuleDestroy(): void {
    clearInterval(this.#sweep);
  }

  /**
   * Call it after a write that has left `COUNTED_BYTES` or more unsent. Past the limit, the owner with the
   * most unsent bytes loses a connection.
   */
  count(response: ServerResponse, ownerId: string): void {
    this.#large.set(response, ownerId);
    this.#forgetSent();
    for (;;) {
      const held = new Map<string, number>();
      for (const [{ writableLength }, owner] of this.#large)
        held.set(owner, (held.get(owner) ?? 0) + writableLength);
      const amounts = [...held.values()];
      const isWithin = amounts.reduce((sum, bytes) => sum + bytes, 0) <= this.settings.limits.unsent_bytes;
      const most = amounts.reduce((a, b) => Math.max(a, b), 0);
      const [oldest] = [...this.#large].find(([, owner]) => held.get(owner) === most) ?? [];
      if (isWithin || !oldest || this.#large.size === 1) return;
      this.#large.delete(oldest);
      this.#closed.unsent_bytes++;
      oldest.req.socket.resetAndDestroy();
    }
  }

  #forgetSent(): void {
    for (const response of this.#large.keys())
      if (response.writableLength === 0 || response.req.socket.destroyed) this.#large.delete(response);
  }

  #checkProgress(socket: Socket): void {
    if (socket.writableLength === 0) return void this.#stalled.delete(socket);
    const [progress, now] = [progressOf(socket), performance.now()];
    const stalled = this.#stalled.get(socket);
    if (stalled?.progress !== progress) return void this.#stalled.set(socket, { progress, since: now });
    if (now - stalled.since < this.settings.limits.write_ms) return;
    this.#closed.write_ms++;
    // A reset also frees the unsent data in the system's buffers, which a normal close would keep.
    socket.resetAndDestroy();
  }
}
