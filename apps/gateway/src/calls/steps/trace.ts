import { ATTR, BerthError, type Caller, isJsonObject, NOT_CAPTURED, type Settings } from '@berth/contracts';
import { outageOf } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';
import {
  captureJson,
  captureMessage,
  captureText,
  endSpan,
  failureOf,
  preciseNow,
  recapture,
  type Telemetry,
} from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { RequestMetrics } from '../../core/request-metrics.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import { type RequestSpan, startRequestSpan } from '../request-span.ts';
import type { Outcome } from '../server-call.ts';
import { isHandle } from '../tasks/handles.ts';
import { ServerHealth } from '../../servers/server-health.ts';

const MESSAGE_BYTES = 2048;
const MOST_OF_A_BATCH = 100;

function outputOf(outcome: Outcome): unknown {
  if ('result' in outcome) return outcome.result;
  if ('task' in outcome) return { task_id: outcome.task.id };
  return 'input' in outcome ? { questions: outcome.input.questions } : { ...outcome, advice: undefined };
}

type Failure = Parameters<typeof endSpan>[1];

/** A handle is not a failure, though it has `isError` when the tool's output schema cannot admit it. */
const failureIn = (outcome: Outcome, secrets: Scrubber): Failure =>
  'task' in outcome || 'input' in outcome || isHandle(outcome) ? undefined : failureOf(outcome, secrets);

function refusalIn(error: unknown, secrets: Scrubber): Failure {
  const refusal = error instanceof BerthError ? error : outageOf(error);
  if (!refusal) return { type: 'internal' };
  // A refusal by middleware is the server's own text, so it is captured like a payload.
  const capture = refusal.code === 'refused_by_server' ? captureMessage : captureText;
  return { type: refusal.code, message: capture(refusal.message, MESSAGE_BYTES, secrets) };
}

@Injectable()
export class Trace implements Step {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly metrics: RequestMetrics,
    private readonly health: ServerHealth,
  ) {}

  appliesTo = ({ isBuiltIn }: LiveServer) => !isBuiltIn;

  async run(call: Call, next: Next): Promise<Outcome> {
    if (call.partOf) return await next(call);
    // Metrics count a member's call only once, at the composed server.
    const counted = call.span ? undefined : call.request.method;
    const span = (call.span = startRequestSpan(this.telemetry.tracing, call, this.settings.limits));
    const { secrets } = span;
    call.parent = span.parent;
    call.listener.traced(span.parent.traceId);
    try {
      const outcome = await next(call);
      const captured = 'result' in outcome ? outcome.captured : undefined;
      span.span.setAttribute(
        ATTR.output,
        captured === undefined
          ? captureJson(outputOf(outcome), this.settings.limits.captured_bytes, secrets)
          : recapture(captured, secrets),
      );
      if (outcome.advice) span.span.setAttribute(ATTR.advice, outcome.advice);
      const failure = failureIn(outcome, secrets);
      // Server health counts a task when it ends, and a composed server's call at the member.
      if (
        call.target &&
        !call.server.members &&
        !span.task &&
        !call.inspection?.isTrial &&
        !('input' in outcome)
      )
        this.health.note(call.server.project.id, call.server.slug, failure?.type);
      this.#end(span, counted, failure);
      return outcome;
    } catch (error) {
      this.#end(span, counted, refusalIn(error, secrets));
      throw error;
    }
  }

  /** Traces the requests in a body that was refused for overload. Returns the error, to throw. */
  recordRefusal(
    { server, caller }: { server: LiveServer; caller: Caller },
    body: unknown,
    error: unknown,
  ): unknown {
    for (const message of server.isBuiltIn ? [] : [body].flat().slice(0, MOST_OF_A_BATCH)) {
      if (!isJsonObject(message) || typeof message.method !== 'string' || message.id === undefined) continue;
      // The arguments are left out, because capturing them is the most work for an overloaded gateway.
      const params = isJsonObject(message.params) ? { name: message.params.name } : {};
      const call = {
        server,
        request: { method: message.method, params, caller },
        requestId: JSON.stringify(message.id),
      };
      const { span, secrets } = startRequestSpan(this.telemetry.tracing, call, this.settings.limits);
      endSpan(span.setAttribute(ATTR.input, NOT_CAPTURED), refusalIn(error, secrets));
    }
    return error;
  }

  #end({ span, startedAt, task }: RequestSpan, method: string | undefined, failure: Failure): void {
    const ms = preciseNow() - startedAt;
    if (method && task === undefined) this.metrics.ended(method, ms, failure?.type);
    else if (method && task === 'watched') this.metrics.ended('other', ms, undefined);
    endSpan(span, failure);
  }
}
