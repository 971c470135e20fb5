import { ATTR, BerthError, type Settings, type SpanParent } from '@berth/contracts';
import { captureJson, endSpan, failureOf, type Telemetry } from '@berth/telemetry';
import { Injectable } from '@nestjs/common';
import type { Span } from '@opentelemetry/api';
import { ComposedBackend } from '../composed/composed-backend.ts';
import { Given } from '../dependencies.ts';
import { RequestMetrics } from '../health/request-metrics.ts';
import { CallQuota, countsAgainstQuota } from '../quotas/call-quota.ts';
import { Admission, requireScopes } from './admission.ts';
import { startRequestSpan } from './request-span.ts';
import { SandboxBackend } from './sandbox-backend.ts';
import type { Backend, CallListener, Outcome, ServerCall } from './server-call.ts';

/** Past this many in a window, a rate limit also keeps its caller from filling the trace store. */
const MOST_TRACED_REFUSALS = 10;
const UNTRACED: SpanParent = { traceId: '', spanId: '' };
const PAUSED_RETRY_SECONDS = 60;

function outputOf(outcome: Outcome): unknown {
  if ('result' in outcome) return outcome.result;
  if ('task' in outcome) return { task_id: outcome.task.id };
  return 'input' in outcome ? { questions: outcome.input.questions } : { ...outcome, advice: undefined };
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
    call: ServerCall,
    listener: CallListener,
    backend: Backend = this.#backendOf(call),
  ): Promise<Outcome> {
    const { server, request } = call;
    const limited = await this.admission.count(server, request.caller);
    if (limited && (server.own || limited.excess > MOST_TRACED_REFUSALS))
      throw this.metrics.turnedAway(limited.refusal);
    if (server.own) return await backend.call(call, UNTRACED, listener);

    // Not traced: past a quota, all of a tenant's calls are refused, however many callers they come from.
    if (!limited && countsAgainstQuota(server, request.method)) {
      try {
        await this.quota.count(server.project.tenantId, server.tenant.quotas);
      } catch (error) {
        throw this.metrics.turnedAway(error);
      }
    }

    const startedAt = performance.now();
    const { span, parent } = startRequestSpan(this.telemetry.tracing, call, this.settings.limits);
    listener.traced(parent.traceId);
    try {
      if (limited) throw limited.refusal;
      if (server.paused)
        throw new BerthError('server_paused', "Berth's operator has paused this server.", {
          retryAfterSeconds: PAUSED_RETRY_SECONDS,
        });
      // A tool's scopes are checked with the server's, once the tool is known to be visible.
      if (request.method !== 'tools/call' || server.manifest.middleware)
        requireScopes(request.caller, server);
      const outcome: Outcome =
        (server.manifest.middleware && (await this.admission.askMiddleware(call, parent, listener))) ||
        (await backend.call(call, parent, listener));
      const captured = 'result' in outcome ? outcome.captured : undefined;
      span.setAttribute(
        ATTR.output,
        captured ?? captureJson(outputOf(outcome), this.settings.limits.captured_bytes, server.secrets),
      );
      if (outcome.advice) span.setAttribute(ATTR.advice, outcome.advice);
      this.#endSpan(
        span,
        request.method,
        startedAt,
        'task' in outcome || 'input' in outcome ? undefined : failureOf(outcome, server.secrets),
      );
      return outcome;
    } catch (error) {
      this.#endSpan(
        span,
        request.method,
        startedAt,
        error instanceof BerthError
          ? { type: error.code, message: server.secrets.text(error.message) }
          : { type: 'internal' },
      );
      throw error;
    }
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

  #endSpan(span: Span, method: string, startedAt: number, failure: Parameters<typeof endSpan>[1]): void {
    this.metrics.ended(method, startedAt, failure?.type);
    endSpan(span, failure);
  }
}
