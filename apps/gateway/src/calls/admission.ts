import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '@berth/cluster';
import {
  BerthError,
  type Caller,
  type CallObserver,
  holdsScope,
  identityOf,
  METHODS,
  type Reply,
  type Settings,
  type SpanParent,
  type WorkerLink,
} from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Origins } from '../access/origins.ts';
import { Given } from '../dependencies.ts';
import type { LiveServer } from '../servers/live-server.ts';
import { callUnasked, forWorker, type ServerCall } from './server-call.ts';

const MINUTE_MS = 60_000;
/** A caller who ignores this many refusals in a window gets the rest late, or its retries would use up the gateway. */
const QUICK_REFUSALS = 200;
const SLOW_REFUSAL_MS = 250;
const WITHHELD_HEADERS = new Set(['authorization', 'proxy-authorization', 'cookie', 'mcp-session-id']);

const Refusal = z.object({
  status: z.int().min(400).max(599).catch(403),
  message: z.string().max(2000).catch('The server refused the request.'),
});

/** Names every scope that the operation needs, so that a client can ask for them all at once. */
export function requireScopes(caller: Caller, { settings, manifest }: LiveServer, more: string[] = []): void {
  const isMissing = (scope: string) => !holdsScope(caller.scopes, scope);
  const own = settings.auth === 'none' ? [] : ['mcp'];
  if (!own.some(isMissing) && !manifest.scopes.some(isMissing) && !more.some(isMissing)) return;
  const scopes = [...new Set([...own, ...manifest.scopes, ...more])];
  throw new BerthError(
    caller.kind === 'anonymous' ? 'unauthenticated' : 'insufficient_scope',
    `This needs a token with these scopes: ${scopes.join(', ')}. Missing: ${scopes.filter(isMissing).join(', ')}.`,
    { scopes },
  );
}

/** The checks that cost something: a count shared between nodes, and the server's own middleware. */
@Injectable()
export class Admission {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('cluster') private readonly cluster: Cluster,
    @Given('worker') private readonly worker: WorkerLink,
    private readonly origins: Origins,
  ) {}

  /** Counts a request. Past the rate limit, says how far past it the caller is. */
  async count(
    server: LiveServer,
    caller: Caller,
    kind = '',
  ): Promise<{ excess: number; refusal: BerthError } | undefined> {
    const limit =
      server.settings.rate_limit.per_caller_per_minute ?? this.settings.limits.per_caller_per_minute;
    const { count, resetsInMs } = await this.cluster.counters.hit(
      `${server.id}:${caller.rateKey ?? identityOf(caller)}${kind}`,
      MINUTE_MS,
      limit,
    );
    if (count <= limit) return undefined;
    if (count - limit > QUICK_REFUSALS) await sleep(SLOW_REFUSAL_MS);
    const retryAfterSeconds = Math.max(1, Math.ceil(resetsInMs / 1000));
    const detail = `Over the rate limit of ${limit} requests a minute (per_caller_per_minute). Try again in ${retryAfterSeconds} s.`;
    return { excess: count - limit, refusal: new BerthError('rate_limited', detail, { retryAfterSeconds }) };
  }

  /**
   * Counts a 2025 client's streams, answers and cancellations, and throws past the limit. They have a
   * count of their own, so that a caller who has used up its requests can still finish or cancel them.
   */
  async countOther(server: LiveServer, caller: Caller): Promise<void> {
    const limited = await this.count(server, caller, ':other');
    if (limited) throw limited.refusal;
  }

  /** Throws if the middleware refuses. Resolves to a reply if it could not be asked. */
  async askMiddleware(
    call: ServerCall,
    parent: SpanParent,
    observer: CallObserver,
  ): Promise<Reply | undefined> {
    const { server, http } = call;
    const { method, params, caller } = call.request;
    const headers = Object.entries(http.headers)
      .filter(([name]) => !WITHHELD_HEADERS.has(name))
      .map(([name, value]) => [name, String(value)]);
    const question = {
      method,
      params,
      path: http.url?.split('?')[0],
      ip: this.origins.addressOf(http),
      headers: Object.fromEntries(headers),
    };
    const reply = await callUnasked(
      this.worker,
      forWorker(server, { method: METHODS.admit, params: question, caller }, parent),
      { cancellation: observer.cancellation, notify() {} },
    );
    if (!('result' in reply)) return reply;
    if (reply.result.admitted === true) return undefined;
    const { status, message } = Refusal.parse(reply.result);
    throw new BerthError('refused_by_server', server.secrets.text(message), { status });
  }
}
