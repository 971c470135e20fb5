import {
  ATTR,
  BerthError,
  type Caller,
  isJsonObject,
  NOT_CAPTURED,
  type Scrubber,
  type Settings,
  type SpanParent,
} from '@berth/contracts';
import { outageOf } from '@berth/db';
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
import { Injectable } from '@nestjs/common';
import { ComposedBackend } from '../composed/composed-backend.ts';
import { Given } from '../dependencies.ts';
import { RequestMetrics } from '../health/request-metrics.ts';
import { CallQuota, countsAgainstQuota } from '../quotas/call-quota.ts';
import type { LiveServer } from '../servers/live-server.ts';
import { isHandle } from '../tasks/handles.ts';
import { Admission, requireScopes } from './admission.ts';
import { type RequestSpan, startRequestSpan, type TracedCall } from './request-span.ts';
import { SandboxBackend } from './sandbox-backend.ts';
import type { Backend, CallListener, Outcome, ServerCall } from './server-call.ts';

const MESSAGE_BYTES = 2048;
const MOST_OF_A_BATCH = 100;
const UNTRACED: SpanParent = { traceId: '', spanId: '' };
const PAUSED_RETRY_SECONDS = 60;

function outputOf(outcome: Outcome): unknown {
  if ('result' in outcome) return outcome.result;
  if ('task' in outcome) return { task_id: outcome.task.id };
  return 'input' in outcome ? { questions: outcome.input.questions } : { ...outcome, advice: undefined };
}

type Failure = Parameters<typeof endSpan>[1];

/** A handle has `isError` where the tool's output schema leaves no other way, and has not failed. */
const failureIn = (outcome: Outcome, secrets: Scrubber): Failure =>
  'task' in outcome || 'input' in outcome || isHandle(outcome) ? undefined : failureOf(outcome, secrets);

function refusalIn(error: unknown, secrets: Scrubber): Failure {
  const refusal = error instanceof BerthError ? error : outageOf(error);
  if (!refusal) return { type: 'internal' };
  // The words of a server's middleware are the server's answer.
  const capture = refusal.code === 'refused_by_server' ? captureMessage : captureText;
  return { type: refusal.code, message: capture(refusal.message, MESSAGE_BYTES, secrets) };
}

/** The way of every request to a server, whatever door it came by: limits, scopes and the trace exist once. */
@Injectable()
export class Pipeline {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('telemetry') private readonly telemetry: Telemetry,
    private readonly admission: Admission,
    private readonly quota: CallQuota,
    private readonly sandboxes: SandboxBackend,
    private readonly composed: ComposedBackend,
    private readonly metrics: RequestMetrics,
  ) {}

  /** Throws `BerthError` for a refusal. A door passes a `backend` for the methods that it answers itself. */
  async run(
    call: TracedCall,
    listener: CallListener,
    backend: Backend = this.#backendOf(call),
  ): Promise<Outcome> {
    const { server, request } = call;
    const limited = await this.admission.count(server, request.caller);
    if (server.own) {
      if (limited) throw this.metrics.turnedAway(limited.refusal);
      return await backend.call(call, UNTRACED, listener);
    }

    const span = (call.span = startRequestSpan(this.telemetry.tracing, call, this.settings.limits));
    const { parent, secrets } = span;
    listener.traced(parent.traceId);
    try {
      if (limited) throw limited.refusal;
      if (server.paused)
        throw new BerthError('server_paused', "Berth's operator has paused this server.", {
          retryAfterSeconds: PAUSED_RETRY_SECONDS,
        });
      if (countsAgainstQuota(server, request.method))
        await this.quota.count(server.project.tenantId, server.tenant.quotas);
      // A tool's scopes are checked with the server's, once the tool is known to be visible.
      if (request.method !== 'tools/call' || server.manifest.middleware)
        requireScopes(request.caller, server);
      const outcome: Outcome =
        (server.manifest.middleware && (await this.admission.askMiddleware(call, parent, listener))) ||
        (await backend.call(call, parent, listener));
      const captured = 'result' in outcome ? outcome.captured : undefined;
      span.span.setAttribute(
        ATTR.output,
        captured === undefined
          ? captureJson(outputOf(outcome), this.settings.limits.captured_bytes, secrets)
          : recapture(captured, secrets),
      );
      if (outcome.advice) span.span.setAttribute(ATTR.advice, outcome.advice);
      this.#end(span, request.method, failureIn(outcome, secrets));
      return outcome;
    } catch (error) {
      this.#end(span, request.method, refusalIn(error, secrets));
      throw error;
    }
  }

  /** Records the requests in a body that the gateway had no room for. Returns the error, to throw. */
  turnedAway(
    { server, caller }: { server: LiveServer; caller: Caller },
    body: unknown,
    error: unknown,
  ): unknown {
    for (const message of server.own ? [] : [body].flat().slice(0, MOST_OF_A_BATCH)) {
      if (!isJsonObject(message) || typeof message.method !== 'string' || message.id === undefined) continue;
      // Without its arguments, which would cost a gateway that is short of room the most.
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

  #backendOf({ server: { own, members } }: ServerCall): Backend {
    if (!members) return own ?? this.sandboxes;
    return {
      call: (call, parent, listener) =>
        this.composed.serve({
          call,
          parent,
          listener,
          members,
          admit: (passed) => this.run(passed, listener),
        }),
    };
  }

  #end({ span, startedAt, task }: RequestSpan, method: string, failure: Failure): void {
    const ms = preciseNow() - startedAt;
    if (task === undefined) this.metrics.ended(method, ms, failure?.type);
    else if (task === 'watched') this.metrics.ended('other', ms, undefined);
    endSpan(span, failure);
  }
}
