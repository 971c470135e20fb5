import type { IncomingMessage } from 'node:http';
import type { JsonObject } from '@berth/contracts';
import type { NotificationTarget } from '../call-relay.ts';

/** The task that a request waits for. Event ids carry this, so that the client can resume. */
export interface FollowedTask {
  taskId: string;
  handoffAt?: number;
  /** The tool that was called. Absent for `tasks/result`. */
  called?: string;
}

/** Where the messages of one POST go: on its own response, or, over HTTP+SSE, on the session's stream. */
export interface ReplyChannel extends NotificationTarget {
  readonly http: IncomingMessage;
  /** False if the client takes only JSON, and so cannot be asked anything. */
  readonly canStream: boolean;
  readonly isResumable: boolean;
  /** Sends a message that, unlike a notification, is never dropped. */
  request(message: JsonObject, position?: number): void;
  follow(following: FollowedTask, position: number): void;
  onAbandoned(listener: () => void): void;
}
