import {
  type Answers,
  type JsonObject,
  type Question,
  REFUSED_ANSWER,
  type Reply,
  usableAnswers,
} from '@berth/contracts';
import { INVALID_PARAMS, RELATED_TASK_META_KEY } from '@modelcontextprotocol/server';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Conversation } from '../../../calls/server-call.ts';
import { TaskRecords } from '../../../calls/tasks/task-records.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import { GatewayMessages, nonce } from './gateway-messages.ts';
import { QuestionEndings, UNANSWERED } from './question-endings.ts';
import type { ReplyChannel } from './reply-channel.ts';
import type { Session } from './sessions.ts';

/** A request's id says where its answer goes: to a task, by the question's key, or to the gateway that waits for it. */
const QUESTION_ID = /^(task|gateway)\.([\w-]+)\.[\w-]+\.(.*)$/s;

export interface ClientResponse {
  id?: unknown;
  result?: unknown;
  error?: unknown;
}

function asRequest(id: string, { method, params = {} }: Question, meta?: JsonObject): JsonObject {
  const elicitationId = params.mode === 'url' ? (params.elicitationId ?? nonce()) : undefined;
  return { jsonrpc: '2.0', id, method, params: { ...params, elicitationId, _meta: meta } };
}

/** An invalid answer fails the question, because the client would only repeat it. */
function answerIn({ result, error }: ClientResponse): JsonObject {
  const given = usableAnswers({ answer: error === undefined ? result : { [REFUSED_ANSWER]: error } }).answer;
  return (
    given ?? { [REFUSED_ANSWER]: { code: INVALID_PARAMS, message: 'its response is not a valid answer.' } }
  );
}

/** Turns input rounds into the server requests of the 2025 revisions, and takes the responses back. */
@Injectable()
export class ClientQuestions implements OnModuleInit {
  readonly #waiting = new Map<string, (answer: JsonObject) => void>();

  constructor(
    private readonly endings: QuestionEndings,
    private readonly gateways: GatewayMessages,
    private readonly records: TaskRecords,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.gateways.listen('answer', ({ sessionId, id, answer }) =>
      this.#waiting.get(sessionId + id)?.(answer),
    );
  }

  conversation(
    session: Session,
    channel: ReplyChannel,
    signal: AbortSignal,
    called: string | undefined,
  ): Conversation {
    let shown: string[] = [];
    return {
      // Not a getter: V8 allocates getters in its old generation, where one would keep the whole request alive.
      isResumable: () => channel.isResumable,
      ask: (questions) => this.#ask(session, channel, signal, Object.entries(questions)),
      follow: (taskId, position, handoffAt) => channel.follow({ taskId, handoffAt, called }, position),
      show({ id: taskId, lastEvent }, questions) {
        if (!channel.canStream) return;
        const meta = called === undefined ? { [RELATED_TASK_META_KEY]: { taskId } } : undefined;
        shown = Object.entries(questions).map(([key, question], index, all) => {
          const id = `task.${taskId}.${nonce()}.${key}`;
          // Only the last question advances the position, so a client that resumes earlier is asked all of them again.
          channel.request(asRequest(id, question, meta), index === all.length - 1 ? lastEvent : undefined);
          return id;
        });
      },
      onAbandoned: (listener) => channel.onAbandoned(listener),
      withdraw() {
        for (const requestId of shown.splice(0))
          channel.notify({ method: 'notifications/cancelled', params: { requestId } });
      },
    };
  }

  /** A response that matches none of this caller's questions is ignored. */
  async receive(
    { server, caller }: AuthenticatedRequest,
    session: Session,
    response: ClientResponse,
  ): Promise<void> {
    const [id, kind, holder = '', key = ''] =
      (typeof response.id === 'string' && QUESTION_ID.exec(response.id)) || [];
    if (id === undefined) return;
    const answer = answerIn(response);
    if (kind === 'gateway')
      return await this.gateways.send(holder, { type: 'answer', sessionId: session.id, id, answer });
    const task = await this.records.own(server, caller, holder);
    if (task) await this.records.store.answer(task, { [key]: answer });
  }

  async #ask(
    session: Session,
    channel: ReplyChannel,
    signal: AbortSignal,
    questions: [string, Question][],
  ): Promise<{ answers: Answers } | Reply> {
    if (!channel.canStream) return UNANSWERED;
    const givenUp = Promise.withResolvers<Reply>();
    using _watching = await this.endings.watch(session, signal, givenUp.resolve);
    const open = new Set<string>();
    const answers = questions.map(async ([key, question]) => {
      const id = `gateway.${this.gateways.gatewayId}.${nonce()}.`;
      open.add(id);
      const answered = new Promise<JsonObject>((resolve) => this.#waiting.set(session.id + id, resolve));
      channel.request(asRequest(id, question));
      const answer = await answered;
      open.delete(id);
      this.#waiting.delete(session.id + id);
      return [key, answer] as const;
    });
    const all = await Promise.race([Promise.all(answers), givenUp.promise]);
    for (const requestId of open) {
      this.#waiting.delete(session.id + requestId);
      channel.notify({ method: 'notifications/cancelled', params: { requestId } });
    }
    return Array.isArray(all) ? { answers: Object.fromEntries(all) } : all;
  }
}
