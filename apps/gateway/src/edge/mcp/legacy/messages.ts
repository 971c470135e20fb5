import { invalid, isJsonObject, type JsonObject } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { answerTo } from '../../../calls/answers.ts';
import type { MethodHandler } from '../../../calls/call.ts';
import { Pipeline } from '../../../calls/pipeline.ts';
import { RateLimits } from '../../../calls/rate-limits.ts';
import { ACCESS_LOST, type ServerCall } from '../../../calls/server-call.ts';
import { TELEMETRY } from '../../../core/dependencies.ts';
import { asRefusal } from '../../../core/problems.ts';
import { CallRelay } from '../call-relay.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import { IDEMPOTENCY_KEY, openEnvelope, refusalAnswer, response, type RpcRequest } from '../messages.ts';
import { LEGACY_VERSIONS, NEWEST_LEGACY_VERSION } from '../versions.ts';
import { writeNegotiated } from './negotiation.ts';
import { inLegacyShape } from './legacy-shapes.ts';
import { ClientQuestions, type ClientResponse } from './questions.ts';
import type { ReplyChannel } from './reply-channel.ts';
import { RequestsInFlight } from './requests-in-flight.ts';
import { SessionMethods } from './session-methods.ts';
import type { Session } from './sessions.ts';
import { hasTasks, NOT_A_TASK, LEGACY_TASK_METHODS, LegacyTasks } from './tasks.ts';
import { viewOf } from '../../../calls/tool-view.ts';
import { shapesOf } from '../../../servers/policy/tool-shapes.ts';

const LAST_WITH_BATCHES = '2025-03-26';
const LARGEST_BATCH = 100;

/** Any JSON-RPC message; the SDK's classifier has checked its shape. */
export type Message = Partial<RpcRequest> & Omit<ClientResponse, 'id'>;

export const isRequest = (message: Message): message is RpcRequest =>
  message.method !== undefined && message.id !== undefined;
export const isInitialize = (body: Message | Message[]): body is RpcRequest =>
  !Array.isArray(body) && body.method === 'initialize' && isRequest(body);

/** The version that was asked for, if we serve it, and else our newest. */
export const negotiate = ({ params }: RpcRequest) =>
  writeNegotiated(
    LEGACY_VERSIONS.find((version) => version === params?.protocolVersion) ?? NEWEST_LEGACY_VERSION,
    params?.capabilities,
  );

export function checkBatch({ protocolVersion }: Session, messages: Message[]): void {
  if (protocolVersion > LAST_WITH_BATCHES) throw invalid(`Batches ended with revision ${LAST_WITH_BATCHES}.`);
  if (messages.length > LARGEST_BATCH) throw invalid(`A batch may hold at most ${LARGEST_BATCH} messages.`);
}

/** A session's messages, by whichever transport they came. A lost connection cancels nothing. */
@Injectable()
export class SessionMessages {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly pipeline: Pipeline,
    private readonly rateLimits: RateLimits,
    private readonly inFlight: RequestsInFlight,
    private readonly questions: ClientQuestions,
    private readonly methods: SessionMethods,
    private readonly tasks: LegacyTasks,
  ) {}

  /** Resolves to the response, unless none is due or the request was cancelled. Throws `BerthError` for a refusal. */
  async receive(
    authenticated: AuthenticatedRequest,
    session: Session,
    channel: ReplyChannel,
    message: Message,
  ): Promise<JsonObject | undefined> {
    if (isRequest(message)) return await this.#call(authenticated, session, channel, message);
    if (message.method !== undefined && message.method !== 'notifications/cancelled') return undefined;
    await this.rateLimits.countControl(authenticated.server, authenticated.caller);
    if (message.method === undefined) await this.questions.receive(authenticated, session, message);
    else await this.inFlight.cancel(session, message.params?.requestId);
    return undefined;
  }

  /**
   * For batches and HTTP+SSE, where a message has no HTTP status of its own, so a refusal becomes a JSON-RPC
   * error.
   */
  async receiveAll(
    authenticated: AuthenticatedRequest,
    session: Session,
    channel: ReplyChannel,
    messages: Message[],
  ): Promise<JsonObject[]> {
    const responses = messages.map((message) =>
      this.receive(authenticated, session, channel, message).catch((error: unknown) => {
        const refusal = asRefusal(error, this.telemetry.log);
        return isRequest(message) ? response(message.id, refusalAnswer(refusal)) : undefined;
      }),
    );
    return (await Promise.all(responses)).filter((answer) => answer !== undefined);
  }

  async #call(
    { server, caller, principal }: AuthenticatedRequest,
    session: Session,
    channel: ReplyChannel,
    message: RpcRequest,
  ): Promise<JsonObject | undefined> {
    const { id, method } = message;
    const { protocolVersion } = session;
    const {
      meta,
      params: { task, ...params },
    } = openEnvelope(message.params);
    const { headers } = channel.http;
    const call: ServerCall = {
      server,
      principal,
      request: {
        method,
        params,
        caller,
        legacy: true,
        capabilities: channel.canStream ? session.capabilities : {},
      },
      wantsTask: method === 'tools/call' && isJsonObject(task) && hasTasks(session),
      // A task's progress goes on the session's stream, whatever this response can be.
      progressToken: channel.canStream || task ? meta.progressToken : undefined,
      idempotencyKey: meta[IDEMPOTENCY_KEY] ?? headers['idempotency-key'],
      requestId: id,
      protocolVersion,
      sessionId: session.id,
      traceparent: meta.traceparent ?? headers.traceparent,
      http: channel.http,
    };
    const relay = new CallRelay(channel, meta.progressToken, session.state.logLevel ?? 'debug');
    const called = method === 'tools/call' ? (params.name as string) : undefined;
    relay.conversation = this.questions.conversation(session, channel, relay.signal, called);
    const forget = this.inFlight.add(session, id, relay.controller);
    const outcome = await this.pipeline.run(call, relay, this.#handler(call, session)).finally(forget);
    const hasCancelled = relay.signal.aborted && relay.signal.reason !== ACCESS_LOST;
    // A cancelled request gets no response, unless its client accepts only JSON and so needs one.
    if ('input' in outcome || (hasCancelled && channel.canStream)) return undefined;
    const reply = 'task' in outcome ? this.tasks.created(session, outcome.task, meta.progressToken) : outcome;
    const answer = answerTo(method, reply);
    return response(
      id,
      'task' in outcome
        ? answer
        : inLegacyShape(answer, method, protocolVersion, server, called && shapesOf(server).ownName(called)),
    );
  }

  #handler({ server, request, wantsTask }: ServerCall, session: Session): MethodHandler | undefined {
    if (LEGACY_TASK_METHODS.has(request.method) && hasTasks(session)) return this.tasks;
    // With dynamic lists, `NOT_A_TASK` would reveal that a hidden tool exists.
    const name = request.params.name as string;
    const isDirect =
      wantsTask &&
      !server.manifest.dynamic_lists &&
      viewOf(server).offered(name, request.caller) &&
      !viewOf(server).mayWait(name);
    return isDirect ? NOT_A_TASK : this.methods.handler(request.method, session);
  }
}
