import type { Bus } from '@berth/cluster';
import { channels, type JsonObject, type Notification } from '@berth/contracts';
import type { Exchange } from '../../exchange.ts';
import type { ReplyChannel } from '../reply-channel.ts';
import type { Session } from '../sessions.ts';

/** The HTTP+SSE transport answers a POST on the session's one stream, which any gateway may hold. */
export class SseReplyChannel implements ReplyChannel {
  readonly canStream = true;
  readonly isResumable = false;

  constructor(
    private readonly exchange: Exchange,
    private readonly session: Session,
    private readonly bus: Bus,
  ) {}

  get http() {
    return this.exchange.request;
  }

  notify(notification: Notification): void {
    this.request({ jsonrpc: '2.0', ...notification });
  }

  request(message: JsonObject): void {
    const { projectId, id } = this.session;
    // This transport cannot resume, so after a lost message the client has to time out.
    this.bus.publish(channels.sessionEvents(projectId, id), { type: 'message', message }).catch(() => {});
  }

  follow(): void {}

  onAbandoned(): void {}

  onCut(listener: () => void): void {
    this.exchange.onCut(listener);
  }
}
