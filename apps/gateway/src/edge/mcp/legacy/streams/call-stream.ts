import { type JsonObject, type Notification, PROGRESS } from '@berth/contracts';
import { type Exchange, sseEvent } from '../../exchange.ts';
import { NEWEST_LEGACY_VERSION } from '../../versions.ts';
import { nonce } from '../gateway-messages.ts';
import type { FollowedTask, ReplyChannel } from '../reply-channel.ts';
import type { Session } from '../sessions.ts';
import type { BufferedStream, BufferedStreams } from './buffered-streams.ts';
import { endEvent, type ResumeState, writeEventId, writeResumeState } from './event-id.ts';

const RETRY_MS = 1000;

const takesEmptyEvents = ({ protocolVersion }: Session) => protocolVersion >= NEWEST_LEGACY_VERSION;

export function endStream(exchange: Exchange, session: Session, hadResult: boolean): void {
  if (!hadResult && takesEmptyEvents(session)) exchange.write(endEvent(nonce()));
  exchange.end();
}

/** Empty for a batch. */
export type StreamRequest = Pick<ResumeState, 'requestId' | 'progressToken'>;

/**
 * The response to a session's POST. It is plain JSON, and becomes an SSE stream if a message must precede the
 * answer. Each event then has an id from which the client can resume.
 */
export class CallStream implements ReplyChannel, Disposable {
  #resumeState: ResumeState | undefined;
  #resumeText: string | undefined;
  #kept: BufferedStream | undefined;
  #following: FollowedTask | undefined;
  #taskPosition = 0;
  #sent = 0;

  constructor(
    private readonly exchange: Exchange,
    private readonly session: Session,
    private readonly asked: StreamRequest,
    private readonly streams: BufferedStreams,
    private progress = -Infinity,
  ) {
    exchange.onStream = () => this.#begin();
  }

  get http() {
    return this.exchange.request;
  }

  get headers() {
    return this.exchange.headers;
  }

  get canStream(): boolean {
    return this.exchange.accepts.stream;
  }

  /** Older clients are sent no opening event, so they may not have had any id yet. */
  get isResumable(): boolean {
    return this.#following !== undefined && this.#resumeText !== undefined && this.#sent > 0;
  }

  notify(notification: Notification, position?: number): void {
    if (!this.canStream || this.exchange.isBackedUp) return;
    if (notification.method === PROGRESS) this.progress = notification.params?.progress as number;
    this.request({ jsonrpc: '2.0', ...notification }, position);
  }

  request(message: JsonObject, position?: number): void {
    this.exchange.openStream();
    this.#taskPosition = position ?? this.#taskPosition;
    const json = JSON.stringify(message);
    const id = this.#nextId();
    this.#kept?.add(this.#sent, json);
    this.exchange.write(sseEvent(json, id));
  }

  follow(following: FollowedTask, position: number): void {
    if (!this.canStream || this.asked.requestId === undefined) return;
    this.#following = following;
    this.#taskPosition = position;
    if (this.exchange.isStreaming) this.#begin();
    else this.exchange.openStream();
  }

  /** Not called for a buffered stream, because the client may resume it. */
  onAbandoned(listener: () => void): void {
    this.exchange.onAbandoned(() => {
      if (!this.#kept) listener();
    });
  }

  onCut(listener: () => void): void {
    this.exchange.onCut(listener);
  }

  /** `answers` is empty if the request was cancelled, or the POST held no request. */
  finish(answers: JsonObject[], isBatch: boolean): void {
    const [only] = answers;
    if (this.exchange.isStreaming) {
      for (const answer of answers) this.request(answer);
      return endStream(
        this.exchange,
        this.session,
        answers.some((answer) => 'result' in answer),
      );
    }
    this.exchange.onStream = undefined;
    if (only) this.exchange.answer(isBatch ? answers : only);
    else this.exchange.end();
  }

  [Symbol.dispose](): void {
    this.exchange.onStream = undefined;
    this.#kept?.end();
  }

  #begin(): void {
    const { session, streams, exchange } = this;
    const stream = this.#resumeState?.stream ?? nonce();
    this.#resumeState = { gateway: streams.gatewayId, stream, ...this.asked, following: this.#following };
    this.#resumeText = writeResumeState(this.#resumeState);
    // A task's events are in the database, where every gateway finds them.
    if (!this.#following) this.#kept = streams.keep(session, stream, () => exchange.end());
    if (takesEmptyEvents(session) && this.#resumeText)
      exchange.write(`id: ${this.#nextId()}\nretry: ${RETRY_MS}\ndata: \n\n`);
  }

  #nextId(): string | undefined {
    const sent = ++this.#sent;
    return (
      this.#resumeText &&
      writeEventId(this.#resumeText, this.#following ? this.#taskPosition : sent, this.progress, String(sent))
    );
  }
}
