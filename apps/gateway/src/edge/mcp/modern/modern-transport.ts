import { type JsonObject, type Settings, usableAnswers } from '@berth/contracts';
import {
  CLIENT_CAPABILITIES_META_KEY,
  LOG_LEVEL_META_KEY,
  METHOD_NOT_FOUND,
} from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import { type Answer, answerTo } from '../../../calls/answers.ts';
import type { MethodHandler } from '../../../calls/call.ts';
import { Pipeline } from '../../../calls/pipeline.ts';
import {
  invalidParams,
  MISSING_CAPABILITY,
  type Outcome,
  type ServerCall,
} from '../../../calls/server-call.ts';
import { KEYS, type Keys, SETTINGS } from '../../../core/dependencies.ts';
import { Lifecycle } from '../../../core/lifecycle.ts';
import { CallRelay } from '../call-relay.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import type { Exchange } from '../exchange.ts';
import { IDEMPOTENCY_KEY, openEnvelope, response, type RpcRequest } from '../messages.ts';
import { MODERN_VERSION } from '../versions.ts';
import { Discovery } from './discovery.ts';
import { checkHeaders } from './headers.ts';
import type { ListenFilter } from './listen-filter.ts';
import { RequestStates } from './request-state.ts';
import { completed, typed, urlElicitationsIn } from './results.ts';
import { Subscriptions } from './subscriptions.ts';
import { knowsTasks, TASK_METHODS, TasksExtension } from './tasks-extension.ts';

const LISTEN = 'subscriptions/listen';
const MAY_ASK = new Set(['tools/call', 'prompts/get', 'resources/read']);
const ERROR_STATUSES = new Map([
  [METHOD_NOT_FOUND, 404],
  [MISSING_CAPABILITY, 400],
]);

const BAD_STATE: MethodHandler = {
  call: () =>
    invalidParams(
      'requestState is not valid for this request, or has expired. Send the request again without it.',
    ),
};

/** Revision 2026-07-28: each request stands alone, and closing its response cancels it. */
@Injectable()
export class ModernTransport {
  readonly #states: RequestStates;
  readonly #ownMethods: Map<string, MethodHandler>;

  constructor(
    @Inject(SETTINGS) { limits }: Settings,
    @Inject(KEYS) keys: Keys,
    discovery: Discovery,
    private readonly pipeline: Pipeline,
    private readonly listening: Subscriptions,
    private readonly tasks: TasksExtension,
    private readonly lifecycle: Lifecycle,
  ) {
    this.#states = new RequestStates(keys.signingKey, Math.max(limits.parked_ms, limits.question_ms));
    this.#ownMethods = new Map<string, MethodHandler>([
      ['server/discover', discovery],
      [LISTEN, listening],
      ...TASK_METHODS.map((method): [string, MethodHandler] => [method, tasks]),
    ]);
  }

  serve(authenticated: AuthenticatedRequest, exchange: Exchange, message: RpcRequest): Promise<void> | void {
    const error = checkHeaders(exchange, message, authenticated);
    return error
      ? exchange.answer(response(message.id, { error }), 400)
      : this.serveChecked(authenticated, exchange, message);
  }

  /** For a message whose headers have been checked, or that the gateway has made itself. */
  async serveChecked(
    authenticated: AuthenticatedRequest,
    exchange: Exchange,
    message: RpcRequest,
  ): Promise<void> {
    const { server, caller, principal, inspection } = authenticated;
    const { id, method } = message;
    if (method === LISTEN) exchange.requireStream();

    const { meta, params } = openEnvelope(message.params);
    const capabilities = meta[CLIENT_CAPABILITIES_META_KEY] as JsonObject;
    const call: ServerCall = {
      server,
      principal,
      inspection,
      request: { method, params, caller, capabilities },
      wantsTask: knowsTasks(capabilities),
      progressToken: exchange.accepts.stream ? meta.progressToken : undefined,
      idempotencyKey: meta[IDEMPOTENCY_KEY] ?? exchange.header('idempotency-key'),
      requestId: id,
      protocolVersion: MODERN_VERSION,
      sessionId: undefined,
      traceparent: meta.traceparent ?? exchange.header('traceparent'),
      http: exchange.request,
    };
    const hasMore =
      ('inputResponses' in params || 'requestState' in params || 'task' in params) && MAY_ASK.has(method);
    const handler = hasMore ? await this.#takeAnswers(authenticated, call) : this.#ownMethods.get(method);

    const relay = new CallRelay(exchange, meta.progressToken, meta[LOG_LEVEL_META_KEY]);
    exchange.onAbandoned(() => this.lifecycle.closed || relay.controller.abort());
    let outcome = await this.pipeline.run(call, relay, handler);
    if (method === LISTEN && 'result' in outcome)
      outcome = await this.listening.serve(
        authenticated,
        exchange,
        id,
        outcome.result.notifications as ListenFilter,
      );
    const answer = await this.#answer(authenticated, call, outcome);
    exchange.answer(
      response(id, answer),
      ('error' in answer && ERROR_STATUSES.get(answer.error.code)) || 200,
    );
  }

  /** Moves `inputResponses` and `requestState` out of the params. Returns a handler that refuses an invalid state. */
  async #takeAnswers(
    authenticated: AuthenticatedRequest,
    call: ServerCall,
  ): Promise<MethodHandler | undefined> {
    // `task` is how a 2025 client requests a task. In this revision the server decides, so it is dropped.
    const { inputResponses, requestState, task: _task, ...params } = call.request.params;
    call.request = { ...call.request, params, answers: usableAnswers(inputResponses) };
    if (requestState === undefined) return undefined;
    call.continuation = await this.#states.open(authenticated, call, requestState);
    return call.continuation ? undefined : BAD_STATE;
  }

  async #answer(authenticated: AuthenticatedRequest, call: ServerCall, outcome: Outcome): Promise<Answer> {
    const { server } = call;
    const { method, capabilities = {} } = call.request;
    if ('task' in outcome)
      return { result: typed(server, 'task', { ...this.tasks.summary(outcome.task), _meta: outcome.meta }) };
    const pages = 'error' in outcome && MAY_ASK.has(method) && urlElicitationsIn(outcome.error, capabilities);
    if (pages) return { result: typed(server, 'input_required', { inputRequests: pages }) };
    if (!('input' in outcome)) return completed(server, method, answerTo(method, outcome));
    const { questions, continuation } = outcome.input;
    const requestState = await this.#states.mint(authenticated, call, continuation);
    return { result: typed(server, 'input_required', { inputRequests: questions, requestState }) };
  }
}
