import type { Readable } from 'node:stream';
import {
  ATTR,
  BerthError,
  type Caller,
  FETCH,
  type FunctionRequest,
  NOT_CAPTURED,
  type Reply,
  type ResponseHead,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';
import {
  captureJson,
  captureText,
  captureUrl,
  endSpan,
  failureOf,
  parentFromHeader,
  parentOf,
  preciseNow,
  type LiveSpan,
  type Telemetry,
} from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { CallQuota } from '../../accounts/quotas/call-quota.ts';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { SETTINGS, TELEMETRY, WORKER } from '../../core/dependencies.ts';
import { FairScheduler } from '../../core/fair-scheduler.ts';
import { isUnsampled } from '../../core/sampling.ts';
import { type FunctionName, urlsOf } from '../../servers/functions/addresses.ts';
import { callWithoutQuestions } from '../server-call.ts';
import { FunctionLimiter, type LiveFunction } from './function-limiter.ts';
import { BodyRelay, type BodyPrefix } from './relay.ts';

const NAME_BYTES = 200;
/** Forms are left out: they hold passwords under any name. */
const READABLE = /json|^text\//i;
const VISITOR: Caller = { id: 'visitor', kind: 'anonymous', name: 'visitor', scopes: [] };

export interface FunctionCall extends FunctionName {
  method: string;
  /** Relative to the function's root, with the query string. */
  path: string;
  headers: [string, string][];
  body: Readable | undefined;
  address: string;
  /** The caller's name in the trace. Defaults to `address`. */
  callerName?: string;
  signal: AbortSignal;
  traced(traceId: string): void;
}

export interface FunctionResponse extends ResponseHead {
  /** Emits an error if the function fails mid-response. Destroying the stream cancels the call. */
  body: Readable;
  /** Resolves when the function has done all its work, and its trace has ended. */
  finished: Promise<void>;
}

const headerIn = (headers: [string, string][] = [], name: string) =>
  headers.find(([each]) => each.toLowerCase() === name)?.[1];

/** The caller may be anyone, so error messages from the tenant's code go to the trace only. */
function refusalFor(reply: Reply): BerthError {
  const failure = 'failure' in reply && reply.failure.code !== 'startup_failed' ? reply.failure : undefined;
  const detail = failure
    ? `${failure.message} (${failure.code})`
    : 'The function failed. Its trace, named in Berth-Trace-Id, says why.';
  return new BerthError(
    'function_failed',
    detail,
    failure?.code === 'wall_time_limit' ? { status: 504 } : {},
  );
}

function payload(fields: object, headers: [string, string][] | undefined, sample: BodyPrefix) {
  const content_type = headerIn(headers, 'content-type');
  const body = sample.bytes > 0 && READABLE.test(content_type ?? '') ? sample.start.toString() : undefined;
  return { ...fields, content_type, bytes: sample.bytes, body };
}

/**
 * Every call to a function goes through here, from the web or from an agent, so that limits and tracing are
 * written once.
 */
@Injectable()
export class FunctionCalls {
  readonly #running = new Set<Promise<void>>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly limiter: FunctionLimiter,
    private readonly quota: CallQuota,
    private readonly scrubbers: Scrubbers,
    private readonly scheduler: FairScheduler,
  ) {}

  /** Resolves with the response's head. Throws `BerthError` for a refusal, or a failure before then. */
  async call(call: FunctionCall): Promise<FunctionResponse> {
    const { live, refusal: limited } = await this.limiter.admit(call, call.address);
    await this.scheduler.take(live.tenantId);
    const refusal = limited ?? (await this.#countAgainstQuota(live, call.address));
    const secrets = await this.scrubbers.of({ ...live, id: call.projectId });
    const url = new URL(urlsOf(call, this.settings).url + call.path);
    const span = this.#startSpan(call, live, url, secrets);
    call.traced(parentOf(span).traceId);
    if (refusal) {
      endSpan(span.setAttribute(ATTR.httpStatus, refusal.status), {
        type: refusal.code,
        message: refusal.message,
      });
      throw refusal;
    }
    const relay = new BodyRelay(call.body, call.signal, this.settings.limits, preciseNow);
    const finished = this.#run(call, live, url, relay, span, secrets).finally(() =>
      this.#running.delete(finished),
    );
    this.#running.add(finished);
    return { ...(await relay.head.promise), body: relay.response, finished };
  }

  /** Resolves when the calls under way have ended, with the work that they left for after their responses. */
  async settled(): Promise<void> {
    await Promise.all(this.#running);
  }

  /** Resolves to the refusal, if any. A refused call does not count against the function's own limits. */
  async #countAgainstQuota(live: LiveFunction, address: string): Promise<BerthError | undefined> {
    try {
      await this.quota.count(live.tenantId, live.quotas);
      return undefined;
    } catch (error) {
      await this.limiter.uncount(live, address);
      if (error instanceof BerthError) return error;
      throw error;
    }
  }

  async #run(
    call: FunctionCall,
    live: LiveFunction,
    url: URL,
    relay: BodyRelay,
    span: LiveSpan,
    secrets: Scrubber,
  ): Promise<void> {
    const { projectId, method, headers } = call;
    const params: FunctionRequest = { method, url: url.href, headers, hasBody: call.body !== undefined };
    const request = {
      method: FETCH.call,
      params,
      caller: { ...VISITOR, name: call.callerName ?? call.address },
    };
    // An agent's call is always traced, because the agent reads the trace next.
    const unsampled = !call.callerName && isUnsampled(live.sampleRate);
    if (unsampled) span.setAttribute(ATTR.unsampled, true);
    let failure: Parameters<typeof endSpan>[1];
    let thrown: unknown;
    try {
      const code = { projectId, versionId: live.keyId, kind: 'function', revision: live.revision } as const;
      const reply = await callWithoutQuestions(
        this.worker,
        { ...code, stateless: true, request, parent: { ...parentOf(span), unsampled } },
        relay,
      );
      [failure, thrown] = [failureOf(reply, secrets), refusalFor(reply)];
    } catch (error) {
      [failure, thrown] = [
        error instanceof BerthError ? { type: error.code, message: error.message } : { type: 'internal' },
        error,
      ];
    }
    relay.close(thrown);

    const { given, problem, sent, received, endedAt } = relay;
    if (problem) failure = { type: problem.code, message: problem.message };
    const status = given?.status ?? (problem ?? (thrown as Partial<BerthError>)).status ?? 500;
    const capture = (value: object) => captureJson(value, this.settings.limits.captured_bytes, secrets);
    span.setAttributes({
      [ATTR.httpStatus]: status,
      [ATTR.input]: capture(payload({ method, url: captureUrl(url, secrets) }, headers, sent)),
      [ATTR.output]: capture(payload({ status }, given?.headers, received)),
    });
    endSpan(span, failure ?? (status >= 500 ? { type: String(status) } : undefined), endedAt);
  }

  #startSpan(
    { projectId, slug, method, headers, callerName, address }: FunctionCall,
    live: LiveFunction,
    url: URL,
    secrets: Scrubber,
  ): LiveSpan {
    const path = secrets.privacy.capture_payloads ? url.pathname : NOT_CAPTURED;
    return this.telemetry.tracing.start(
      captureText(`${method} ${path}`, NAME_BYTES, secrets),
      { role: 'request', projectId, parent: parentFromHeader(headerIn(headers, 'traceparent')) },
      {
        [ATTR.kind]: 'function',
        [ATTR.method]: method,
        [ATTR.httpMethod]: method,
        [ATTR.url]: captureUrl(url, secrets),
        [ATTR.server]: slug,
        [ATTR.version]: live.version,
        [ATTR.keyId]: live.keyId,
        [ATTR.callerName]: callerName ?? address,
      },
    );
  }
}
