import { Changes, TenantLimiter } from '@berth/cluster';
import { BerthError, type Settings } from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { FairScheduler } from '../../core/fair-scheduler.ts';
import { RequestMetrics } from '../../core/request-metrics.ts';
import { UnsentReplies } from '../../core/unsent-replies.ts';
import { type AuthenticatedRequest, Callers, requireSameAccess } from './callers.ts';
import type { Exchange } from './exchange.ts';

const KEEP_ALIVE_MS = 7000;
const SWEEP_MS = 250;
/** A request takes one extra slot for each this many bytes of its body. */
const BYTES_PER_SLOT = 32 * 1024;

export interface OpenRequest {
  /** Given by `add`. */
  id?: number;
  authenticated: AuthenticatedRequest;
  exchange: Exchange;
  /** For a request through the management API: identifies its caller again. */
  again?(): Promise<AuthenticatedRequest>;
  /** Ends the request with this refusal. */
  cut(refusal: BerthError): void;
}

const slotsOf = ({ exchange }: OpenRequest) =>
  1 + Math.floor(Number(exchange.header('content-length') ?? 0) / BYTES_PER_SLOT);

/** The management server belongs to no tenant, so its requests count against the caller's tenant. */
const tenantOf = ({ authenticated: { server, principal } }: OpenRequest) =>
  principal?.tenants.keys().next().value ?? server.project.tenantId;

const dependsOn = (authenticated: AuthenticatedRequest, subject: string) =>
  authenticated.dependsOn.includes(subject) || authenticated.server.dependsOn.includes(subject);

/** The requests and streams that are open. It keeps them alive, and cuts those whose caller loses access. */
@Injectable()
export class OpenRequests implements OnModuleDestroy {
  readonly #open = new InFlight<number, OpenRequest>();
  readonly #keepAlive = setInterval(
    () => this.#open.values().forEach(({ exchange }) => exchange.keepAlive()),
    KEEP_ALIVE_MS,
  );
  readonly #slots: TenantLimiter;
  #lastId = 0;

  constructor(
    @Inject(SETTINGS) { limits }: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly callers: Callers,
    private readonly metrics: RequestMetrics,
    private readonly scheduler: FairScheduler,
    private readonly unsent: UnsentReplies,
    changes: Changes,
    jobs: PeriodicJobs,
  ) {
    this.#slots = new TenantLimiter(limits, 'gateway_requests', 'open requests on a gateway');
    telemetry.metrics.gauge(
      'berth_requests_open',
      'MCP requests and streams that are open',
      () => this.#open.size,
    );
    changes.listen((subject) => {
      // Deferred, so that the caches have dropped their entries first.
      queueMicrotask(
        () =>
          void this.#review((authenticated) => subject === undefined || dependsOn(authenticated, subject)),
      );
    });
    // While the bus is down no change is announced, so access is checked against the database.
    const sweep = () => {
      const [now, isBusDown] = [Date.now(), !changes.current];
      return this.#review(({ expiresAt }) => isBusDown || expiresAt <= now);
    };
    jobs.repeat(SWEEP_MS, 'review open requests', sweep, 'error');
  }

  onModuleDestroy(): void {
    clearInterval(this.#keepAlive);
  }

  /** Throws `overloaded`. Returns a promise to wait for if the tenant has used its share of this event loop turn. */
  add(request: OpenRequest): Promise<void> | undefined {
    try {
      this.#slots.take(tenantOf(request), slotsOf(request));
    } catch (error) {
      throw this.metrics.countRefusal(error);
    }
    request.exchange.onUnsent = (response) => this.unsent.count(response, tenantOf(request));
    this.#open.set((request.id = ++this.#lastId), request);
    return this.scheduler.take(tenantOf(request));
  }

  delete(request: OpenRequest): boolean {
    const wasOpen = this.#open.delete(request.id ?? 0);
    if (wasOpen) this.#slots.giveBack(tenantOf(request), slotsOf(request));
    return wasOpen;
  }

  async #review(mayBeOutdated: (authenticated: AuthenticatedRequest) => boolean): Promise<void> {
    const identified = new Map<string, Promise<AuthenticatedRequest>>();
    const byToken = ({ authenticated, exchange }: OpenRequest) => {
      const key = `${authenticated.server.id} ${exchange.header('authorization')}`;
      const now = identified.get(key) ?? this.callers.again(authenticated, exchange.request);
      identified.set(key, now);
      return now;
    };
    const review = async (request: OpenRequest) => {
      await (request.again?.() ?? byToken(request))
        .then((now) => requireSameAccess(request.authenticated, now))
        .catch((err: unknown) => {
          // An unreachable database does not mean that access was revoked.
          if (!(err instanceof BerthError))
            this.telemetry.log.debug({ err }, 'could not review an open request');
          else if (this.delete(request)) request.cut(err);
        });
    };
    await Promise.all(
      this.#open
        .values()
        .filter(({ authenticated }) => mayBeOutdated(authenticated))
        .map(review),
    );
  }
}
