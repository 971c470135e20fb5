import { interrupted, invalid } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { answerTo } from '../../../../calls/answers.ts';
import { TaskRecords } from '../../../../calls/tasks/task-records.ts';
import { TaskWaits } from '../../../../calls/tasks/task-waits.ts';
import { CallRelay } from '../../call-relay.ts';
import type { AuthenticatedRequest } from '../../callers.ts';
import { type Exchange, sseEvent } from '../../exchange.ts';
import { response } from '../../messages.ts';
import { UNKNOWN_TASK } from '../../task-views.ts';
import { legacyToolAnswer } from '../legacy-shapes.ts';
import { ClientQuestions } from '../questions.ts';
import type { FollowedTask } from '../reply-channel.ts';
import type { Session } from '../sessions.ts';
import { resultOfTask } from '../tasks.ts';
import { BufferedStreams } from './buffered-streams.ts';
import { CallStream, endStream } from './call-stream.ts';
import { type EventId, isEndId, readEventId, writeEventId, writeResumeState } from './event-id.ts';
import { shapesOf } from '../../../../servers/policy/tool-shapes.ts';

const LOST = interrupted(
  'The stream cannot be resumed: its gateway has gone, or it ended too long ago. The call may have run.',
);

/** Resumes a stream, for a GET with `Last-Event-ID`. */
@Injectable()
export class Resumption {
  constructor(
    private readonly streams: BufferedStreams,
    private readonly records: TaskRecords,
    private readonly waits: TaskWaits,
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
    if (!id) throw invalid('Last-Event-ID is not an id that this server sent.');
    const { following } = id.resumeState;
    await (following
      ? this.#task(authenticated, exchange, session, id, following)
      : this.#direct(exchange, session, id));
  }

  async #direct(exchange: Exchange, session: Session, { resumeState, position }: EventId): Promise<void> {
    const text = writeResumeState(resumeState) ?? '';
    const abandoned = new Promise<void>((resolve) => exchange.onAbandoned(resolve));
    exchange.openStream();
    const isWhole = await this.streams.fetch(session, resumeState, position, abandoned, (event) =>
      exchange.write(
        sseEvent(event.json, writeEventId(text, event.position, Number.NaN, String(event.position))),
      ),
    );
    if (!isWhole && resumeState.requestId !== undefined)
      exchange.write(sseEvent(JSON.stringify(response(resumeState.requestId, answerTo('', LOST)))));
    endStream(exchange, session, false);
  }

  async #task(
    { server, caller }: AuthenticatedRequest,
    exchange: Exchange,
    session: Session,
    id: EventId,
    { taskId, called, handoffAt }: FollowedTask,
  ): Promise<void> {
    const { requestId = 0, progressToken } = id.resumeState;
    using stream = new CallStream(exchange, session, { requestId, progressToken }, this.streams, id.progress);
    const task = await this.records.own(server, caller, taskId);
    if (!task) return stream.finish([response(requestId, answerTo('', UNKNOWN_TASK))], false);

    const relay = new CallRelay(stream, progressToken, session.state.logLevel ?? 'debug');
    relay.progress = id.progress;
    relay.conversation = this.questions.conversation(session, stream, relay.signal, called);
    // The wait does not set `cancels`: only `notifications/cancelled` cancels, and it looks up the task itself.
    const own = called && (shapesOf(server).ownName(called) ?? called);
    const wait = {
      server,
      task,
      from: id.position,
      capabilities: session.capabilities,
      called: own,
      handoffAt,
    };
    const outcome = await this.waits.wait(wait, relay);
    if ('input' in outcome) return exchange.end();
    const answer =
      own === undefined
        ? resultOfTask(server, task, outcome)
        : legacyToolAnswer(outcome, session.protocolVersion, server, own);
    stream.finish([response(requestId, answer)], false);
  }
}
