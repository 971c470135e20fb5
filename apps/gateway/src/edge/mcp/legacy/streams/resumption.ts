import { BerthError, interrupted } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { answerTo } from '../../../../calls/answers.ts';
import { TaskHolds } from '../../../../calls/tasks/task-holds.ts';
import { TaskRecords } from '../../../../calls/tasks/task-records.ts';
import { CallRelay } from '../../call-relay.ts';
import type { AuthenticatedRequest } from '../../callers.ts';
import { type Exchange, sseEvent } from '../../exchange.ts';
import { response } from '../../messages.ts';
import { UNKNOWN_TASK } from '../../task-views.ts';
import { inOlderShape } from '../older-shapes.ts';
import type { Following } from '../outlet.ts';
import { ClientQuestions } from '../questions.ts';
import type { Session } from '../sessions.ts';
import { resultOfTask } from '../tasks.ts';
import { CallStream, endStream } from './call-stream.ts';
import { type EventId, isEndId, readEventId, writeEventId, writeTicket } from './event-id.ts';
import { KeptStreams } from './kept-streams.ts';

const LOST = interrupted(
  'The stream cannot be resumed: its gateway has gone, or it ended too long ago. The call may have run.',
);

/** A GET with `Last-Event-ID` goes on with that one stream. */
@Injectable()
export class Resumption {
  constructor(
    private readonly streams: KeptStreams,
    private readonly records: TaskRecords,
    private readonly holds: TaskHolds,
    private readonly questions: ClientQuestions,
  ) {}

  async resume(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    session: Session,
    lastEventId: string,
  ): Promise<void> {
    if (isEndId(lastEventId)) return exchange.end(204);
    const id = readEventId(lastEventId);
    if (!id) throw new BerthError('invalid_request', 'Last-Event-ID is not an id that this server sent.');
    const { following } = id.ticket;
    await (following
      ? this.#task(authenticated, exchange, session, id, following)
      : this.#direct(exchange, session, id));
  }

  async #direct(exchange: Exchange, session: Session, { ticket, position }: EventId): Promise<void> {
    const text = writeTicket(ticket) ?? '';
    const abandoned = new Promise<void>((resolve) => exchange.onAbandoned(resolve));
    exchange.openStream();
    const isWhole = await this.streams.fetch(session, ticket, position, abandoned, (event) =>
      exchange.write(
        sseEvent(event.json, writeEventId(text, event.position, Number.NaN, String(event.position))),
      ),
    );
    if (!isWhole && ticket.requestId !== undefined)
      exchange.write(sseEvent(JSON.stringify(response(ticket.requestId, answerTo('', LOST)))));
    endStream(exchange, session, false);
  }

  async #task(
    { server, caller }: AuthenticatedRequest,
    exchange: Exchange,
    session: Session,
    id: EventId,
    { taskId, called, handoffAt }: Following,
  ): Promise<void> {
    const { requestId = 0, progressToken } = id.ticket;
    using stream = new CallStream(exchange, session, { requestId, progressToken }, this.streams, id.progress);
    const task = await this.records.own(server, caller, taskId);
    if (!task) return stream.finish([response(requestId, answerTo('', UNKNOWN_TASK))], false);

    const relay = new CallRelay(stream, progressToken, session.state.logLevel ?? 'debug');
    relay.progress = id.progress;
    relay.conversation = this.questions.conversation(session, stream, relay.cancellation, called);
    // Only `notifications/cancelled` cancels, and that finds the task by itself.
    const outcome = await this.holds.hold(
      {
        server,
        task,
        from: id.position,
        capabilities: session.capabilities,
        called,
        handoffAt,
        cancels: false,
      },
      relay,
    );
    if ('input' in outcome) return exchange.end();
    const answer =
      called === undefined
        ? resultOfTask(server, task, outcome)
        : inOlderShape(
            answerTo('tools/call', outcome),
            'tools/call',
            session.protocolVersion,
            server,
            called,
          );
    stream.finish([response(requestId, answer)], false);
  }
}
