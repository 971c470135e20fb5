import { Changes } from '@berth/cluster';
import { BerthError, CSRF_HEADER, notFound, type Permission, TRACE_ID_HEADER } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Authenticator, bearerOf, hasExpired } from '../../accounts/access/authenticator.ts';
import { Projects } from '../../accounts/projects/projects.service.ts';
import { Tenants } from '../../accounts/tenants/tenants.service.ts';
import { Cookies } from '../../core/cookies.ts';
import { TELEMETRY } from '../../core/dependencies.ts';
import { Origins } from '../../core/origins.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { permissionOf, requirePermission, requireWholeTenant } from '../../core/permission-checks.ts';
import {
  type Actor,
  type Origin,
  type Principal,
  reachesProject,
  reachesTenant,
} from '../../core/principal.ts';
import { Refusals } from '../../core/refusals.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    permission?: Permission;
    projectTokens?: boolean;
  }
  interface FastifyRequest {
    origin?: Origin;
    principal?: Actor;
    /** The project that `:pid` names, once the caller is known to reach it. */
    project?: OwnedProject;
    /** The number of access changes announced before the request was admitted. */
    admittedAt?: number;
  }
}

const PLAUSIBLE_NAME = /^[\w-]{1,64}$/;
const SAFE_METHODS = ['GET', 'HEAD'];

type Params = Partial<Record<'tid' | 'pid', string>>;

/** Guards the management API. It is a Fastify hook and not a Nest guard, so that it runs before the body is read. */
@Injectable()
export class Permissions {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly authenticator: Authenticator,
    private readonly cookies: Cookies,
    private readonly origins: Origins,
    private readonly tenants: Tenants,
    private readonly projects: Projects,
    private readonly refusals: Refusals,
    private readonly changes: Changes,
  ) {}

  enforceOn(fastify: FastifyInstance): void {
    for (const key of ['origin', 'principal', 'project', 'admittedAt', 'refusal'])
      fastify.decorateRequest(key);
    fastify.addHook('onRoute', (route) => {
      const permission = permissionOf(route.url, route.config?.permission);
      if (permission === 'probe' || permission === 'self') return;
      route.onRequest = async (request, reply) => {
        const origin = (request.origin = this.origins.of(request.raw));
        void reply.headers({ 'cache-control': 'no-store', [TRACE_ID_HEADER]: origin.traceId });
        if (permission === 'public') return this.#recognise(request, origin);
        await this.admit(request, origin);
      };
      if (permission === 'public') return;
      // A client chooses how long its body takes to arrive, and may have lost its access meanwhile.
      route.preHandler = async (request) => {
        const { principal, admittedAt } = request;
        const mayBeOutdated = admittedAt !== this.changes.heard || !this.changes.current;
        if (principal && (mayBeOutdated || hasExpired(principal)))
          await this.admit(request, principal.origin);
      };
      route.onSend = async (request) => {
        await this.#noteRefusal(request).catch((err: unknown) =>
          this.telemetry.log.error({ err }, 'could not audit a refusal'),
        );
      };
    });
  }

  /** Throws unless the caller has the route's permission now. A request that stays open is admitted again. */
  async admit(request: FastifyRequest, origin: Origin): Promise<Actor> {
    const { url = '', config } = request.routeOptions;
    request.admittedAt = this.changes.heard;
    const principal = (request.principal = { ...(await this.#authenticate(request)), origin });
    await this.#check(request, principal, permissionOf(url, config.permission));
    return principal;
  }

  async #authenticate({ raw, headers, method }: FastifyRequest): Promise<Principal> {
    const cookie = headers.authorization === undefined && this.cookies.read(raw, 'login');
    if (!cookie) return this.authenticator.byToken(bearerOf(headers.authorization));
    const principal = await this.authenticator.byCookie(cookie);
    if (
      SAFE_METHODS.includes(method) ||
      this.cookies.isCsrfTokenFor(principal.login?.id ?? '', headers[CSRF_HEADER])
    )
      return principal;
    throw new BerthError(
      'bad_csrf_token',
      'A change needs `csrf_token` from GET /v1/me in the Berth-Csrf-Token header. Reload the page.',
    );
  }

  /** A stale cookie must not keep anyone from signing in. */
  async #recognise(request: FastifyRequest, origin: Origin): Promise<void> {
    try {
      request.principal = { ...(await this.#authenticate(request)), origin };
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
    }
  }

  /** Another tenant's object gets the same 404 as one that does not exist, whatever scopes the caller has. */
  async #check(request: FastifyRequest, principal: Principal, permission: Permission): Promise<void> {
    const params = request.params as Params;
    // A `name` is a secret's or a table's, and its own service validates it.
    if (!Object.entries(params).every(([key, value]) => key === 'name' || PLAUSIBLE_NAME.test(value))) {
      throw notFound('There is nothing by that name.');
    }
    if (params.tid && !(reachesTenant(principal, params.tid) && (await this.tenants.exists(params.tid)))) {
      throw notFound('There is no such tenant. GET /v1/tenants lists their ids.');
    }
    if (params.pid) {
      const project = await this.projects.find(params.pid);
      if (!project || !reachesProject(principal, project)) {
        throw notFound('There is no such project. GET /v1/projects lists their ids.');
      }
      request.project = project;
    }
    requirePermission(principal, permission, request.project ?? { tenantId: params.tid });
    if (params.tid && !request.routeOptions.config.projectTokens) requireWholeTenant(principal);
  }

  /** Audits refusals by the guard and by services, and a 404 that hid something which exists. */
  async #noteRefusal(request: FastifyRequest): Promise<void> {
    const { refusal, principal, origin, method, routeOptions } = request;
    if (!refusal || !origin || ![401, 403, 404].includes(refusal.status)) return;
    const place = request.project ?? (await this.#placeOf(request.params as Params));
    if (refusal.status === 404) {
      const isHidden =
        place &&
        principal &&
        !(place.id
          ? reachesProject(principal, { ...place, id: place.id })
          : reachesTenant(principal, place.tenantId));
      if (!isHidden) return;
    }
    // The console asks this to learn whether anyone is signed in.
    if (routeOptions.url === '/v1/me' && !request.headers.authorization) return;
    const ownTenant = principal?.kind === 'token' ? principal.tenants.keys().next().value : undefined;
    this.refusals.record({
      place: place ?? { tenantId: ownTenant ?? null },
      principal,
      origin,
      target: `route:${method} ${routeOptions.url}`,
      reason: refusal.code,
    });
  }

  async #placeOf({ tid, pid }: Params): Promise<OwnedProject | { id?: undefined; tenantId: string } | null> {
    if (pid && PLAUSIBLE_NAME.test(pid)) return this.projects.find(pid);
    return tid && PLAUSIBLE_NAME.test(tid) && (await this.tenants.exists(tid)) ? { tenantId: tid } : null;
  }
}
