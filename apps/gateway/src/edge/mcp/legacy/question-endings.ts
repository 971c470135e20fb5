import { addAbortListener } from 'node:events';
import type { Cluster } from '@berth/cluster';
import {
  CANCELLED,
  channels,
  interrupted,
  type Reply,
  type SessionEvent,
  type Settings,
} from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER, SETTINGS } from '../../../core/dependencies.ts';
import { Lifecycle } from '../../../core/lifecycle.ts';
import { type Session, Sessions } from './sessions.ts';

export const UNANSWERED: Reply = {
  failure: {
    code: 'unanswered',
    message: 'The call asked a question, and no answer came in time (parked_ms).',
  },
};
const SESSION_ENDED: Reply = {
  failure: {
    code: 'unanswered',
    message: 'The call asked a question, and its session ended without an answer.',
  },
};
const STOPPED = interrupted(
  'Berth stopped while the call was waiting for an answer. It may have partly run.',
);

/** The reasons for which a session's direct call stops waiting for its client's answer. */
@Injectable()
export class QuestionEndings {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly lifecycle: Lifecycle,
    private readonly sessions: Sessions,
  ) {}

  /** Calls back with the call's reply when no answer can come any more. */
  async watch(
    { projectId, id }: Session,
    signal: AbortSignal,
    end: (reply: Reply) => void,
  ): Promise<Disposable> {
    const { parked_ms, drain_ms } = this.settings.limits;
    using watching = new DisposableStack();
    const hear = (event: SessionEvent) => event.type === 'closed' && !event.except && end(SESSION_ENDED);
    // Questions work without the bus, as long as their answers come to this gateway.
    watching.defer(
      await this.cluster.bus.subscribe(channels.sessionEvents(projectId, id), hear).catch(() => () => {}),
    );
    if ((await this.sessions.stateOf(id).catch(() => undefined))?.ended) end(SESSION_ENDED);
    watching.use(addAbortListener(signal, () => end(CANCELLED)));
    watching.adopt(setTimeout(end, parked_ms, UNANSWERED).unref(), clearTimeout);
    // A draining gateway takes no requests, so an answer can reach it only through another gateway.
    const graceMs = this.cluster.registry ? drain_ms / 2 : 0;
    watching.defer(this.lifecycle.onDraining(() => setTimeout(end, graceMs, STOPPED).unref()));
    watching.defer(this.lifecycle.onClosing(() => end(STOPPED)));
    return watching.move();
  }
}
