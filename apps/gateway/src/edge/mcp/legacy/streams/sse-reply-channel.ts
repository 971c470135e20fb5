import type { IncomingMessage } from 'node:http';
import type { Bus } from '@berth/cluster';
import { channels, type JsonObject, type Notification } from '@berth/contracts';
import type { ReplyChannel } from '../reply-channel.ts';
import type { Session } from '../sessions.ts';

/** The HTTP+SSE transport answers a POST on the session's one stream, which any gateway may hold. */
export class SseReplyChannel implements ReplyChannel {
  readonly canStream = true;
  readonly isResumable = false;

  constructor(
    readonly http: IncomingMessage,
    private readonly session: Session,
    private readonly bus: Bus,
  ) {}

  notify(notification: Notification): void {
    this.request({ jsonrpc: '2.0', ...notification });
  }

  request(message: JsonObject): void {
    const { projectId, id } = this.session;
    // This transport has no way to resume, so a lost message is the client's to time out on.
    this.bus.publish(channels.sessionEvents(projectId, id), { type: 'message', message }).catch(() => {});
  }

  follow(): void {}

  onAbandoned(): void {}
}
