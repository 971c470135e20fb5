import type { Cluster } from '@berth/cluster';
import { channels, type Replay } from '@berth/contracts';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CLUSTER } from '../../../../core/dependencies.ts';
import { GatewayMessages, nonce } from '../gateway-messages.ts';
import type { Session } from '../sessions.ts';
import type { ResumeState } from './event-id.ts';

const MOST_EVENTS = 2000;
const ENDED_BYTES = 64 * 1024 * 1024;
const ENDED_KEPT_MS = 300_000;
const ASK_EVERY_MS = 1000;
/** After this many unanswered requests, the gateway that runs the call is assumed dead. */
const MOST_UNANSWERED = 5;

/** The events of a direct call's stream. They are kept in memory, because the call ends if its gateway does. */
export class BufferedStream {
  events: Replay['events'] = [];
  /** Set once the client has resumed on another connection. */
  forward: ((replay: Replay) => void) | undefined;

  constructor(
    readonly onResumed: () => void,
    private readonly onEnded: () => void,
  ) {}

  add(position: number, json: string): void {
    if (this.events.push({ position, json }) > MOST_EVENTS) this.events.shift();
    this.forward?.({ events: [{ position, json }], state: 'open' });
  }

  end(): void {
    this.forward?.({ events: [], state: 'ended' });
    this.onEnded();
  }
}

/** Buffers this gateway's streams, and fetches other gateways' streams for a client that resumes here. */
@Injectable()
export class BufferedStreams implements OnModuleInit {
  readonly #open = new Map<string, BufferedStream>();
  readonly #ended = new LRUCache<string, Pick<BufferedStream, 'events'>>({
    maxSize: ENDED_BYTES,
    sizeCalculation: ({ events }) => events.reduce((size, { json }) => size + json.length + 64, 512),
    ttl: ENDED_KEPT_MS,
  });

  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly gateways: GatewayMessages,
  ) {}

  get gatewayId(): string {
    return this.gateways.gatewayId;
  }

  async onModuleInit(): Promise<void> {
    await this.gateways.listen('resume', ({ projectId, sessionId, stream, after, replyTo }) => {
      const send = (replay: Replay) =>
        void this.cluster.bus.publish(channels.replay(projectId, replyTo), replay).catch(() => {});
      const open = this.#open.get(sessionId + stream);
      const events = (open ?? this.#ended.get(sessionId + stream))?.events;
      send({
        events: events?.filter(({ position }) => position > after) ?? [],
        state: open ? 'open' : events ? 'ended' : 'unknown',
      });
      if (open) open.forward = send;
      open?.onResumed();
    });
  }

  keep(session: Session, stream: string, onResumed: () => void): BufferedStream {
    const key = session.id + stream;
    const kept = new BufferedStream(onResumed, () => {
      this.#open.delete(key);
      this.#ended.set(key, { events: kept.events });
    });
    this.#open.set(key, kept);
    return kept;
  }

  /** Resolves to whether the stream reached its end. It repeats the request to check that the other gateway is alive. */
  async fetch(
    session: Session,
    { gateway, stream }: ResumeState,
    after: number,
    abandoned: Promise<void>,
    hear: (event: Replay['events'][number]) => void,
  ): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const { projectId, id: sessionId } = session;
    const replyTo = nonce();
    let silences = 0;
    let position = after;
    using cleanup = new DisposableStack();
    const unsubscribe = await this.cluster.bus.subscribe(
      channels.replay(projectId, replyTo),
      ({ events, state }) => {
        silences = 0;
        for (const event of events) {
          if (event.position <= position) continue;
          position = event.position;
          hear(event);
        }
        if (state !== 'open') resolve(state === 'ended');
      },
    );
    cleanup.defer(unsubscribe);
    const ask = () => {
      if (++silences > MOST_UNANSWERED) return resolve(false);
      this.gateways
        .send(gateway, { type: 'resume', projectId, sessionId, stream, after: position, replyTo })
        .catch(() => {});
    };
    cleanup.adopt(setInterval(ask, ASK_EVERY_MS), clearInterval);
    ask();
    return await Promise.race([promise, abandoned.then(() => false)]);
  }
}
