import type { Cluster } from '@berth/cluster';
import { notFound, type Settings } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { CLUSTER, SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { networkOf, Origins } from '../../core/origins.ts';
import { DISCOVERY, ENDPOINTS, RESOURCE_METADATA } from '../../core/paths.ts';
import { sendProblem } from '../../core/problems.ts';
import { AuthorizationServer } from './authorization-server.ts';
import { Resources } from './resources.ts';

const WINDOW_MS = { oauth_requests_per_minute: 60_000, registrations_per_hour: 3_600_000 };

type Serve = (request: FastifyRequest, reply: FastifyReply) => Promise<unknown>;

/** These routes read no cookie, so any page may use them. Whether it may call a server is decided there. */
const fromAnyOrigin =
  (serve: Serve): Serve =>
  async (request, reply) => {
    reply.raw.setHeader('access-control-allow-origin', '*');
    reply.raw.setHeader('access-control-expose-headers', 'WWW-Authenticate, Retry-After');
    if (request.method !== 'OPTIONS') return serve(request, reply);
    return reply
      .headers({
        'access-control-allow-methods': 'GET, POST',
        'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '',
        'access-control-max-age': '3600',
      })
      .status(204)
      .send();
  };

@Injectable()
export class OAuthRoutes {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly server: AuthorizationServer,
    private readonly resources: Resources,
    private readonly origins: Origins,
  ) {}

  mountOn(fastify: FastifyInstance): void {
    // Served from the first hook, because oidc-provider reads the body itself.
    const mount = (method: string[], url: string, serve: Serve) =>
      fastify.route({
        method,
        url,
        exposeHeadRoute: false,
        config: { permission: 'self' },
        onRequest: serve,
        errorHandler: (error, _request, reply) => sendProblem(reply, error, this.telemetry.log),
        handler: (_request, reply) => reply.callNotFound(),
      });
    const open = (method: string, url: string, serve: Serve) =>
      mount([method, 'OPTIONS'], url, fromAnyOrigin(serve));

    for (const suffix of ['', '/*']) {
      open('GET', RESOURCE_METADATA + suffix, async (request, reply) =>
        reply
          .header('cache-control', 'no-cache')
          .send(await this.resources.metadata(this.#suffixOf(request))),
      );
      for (const path of DISCOVERY) {
        open('GET', path + suffix, (request, reply) => {
          this.#suffixOf(request);
          request.raw.url = path;
          return this.server.serve(reply);
        });
      }
    }
    const counted = this.#counted('oauth_requests_per_minute');
    mount(['GET'], ENDPOINTS.authorization, counted);
    mount(['GET'], `${ENDPOINTS.authorization}/:id`, counted);
    open('POST', ENDPOINTS.token, counted);
    open('POST', ENDPOINTS.revocation, counted);
    open('POST', ENDPOINTS.registration, this.#counted('registrations_per_hour'));
    open('GET', ENDPOINTS.jwks, (_request, reply) => this.server.serve(reply));
  }

  /**
   * The resource's path after the well-known path. RFC 8414 and 9728 put the public URL's path first, but a
   * request to a well-known address under the public URL omits it. Both are accepted.
   */
  #suffixOf({ params }: FastifyRequest): string {
    const { resources, settings } = this;
    const suffix = `/${(params as { '*'?: string })['*'] ?? ''}`;
    const path =
      resources.pathOf(new URL(settings.publicUrl).origin + suffix) ??
      resources.pathOf(resources.urlOf(suffix));
    if (path !== undefined) return path;
    throw notFound(
      'What follows the well-known path must be /mcp/<tenant>, /mcp/<tenant>/<project>/<server>, /v1/mcp or /data/<project id>.',
    );
  }

  /** Rate limited, because an unauthenticated request can cause a database write or a fetch. */
  #counted(name: keyof typeof WINDOW_MS): Serve {
    return async (request, reply) => {
      const limit = this.settings.limits[name];
      const key = `${name}:${networkOf(this.origins.addressOf(request.raw))}`;
      const { count, resetsInMs } = await this.cluster.counters.hit(key, WINDOW_MS[name]);
      if (count <= limit) return this.server.serve(reply);
      const seconds = Math.max(1, Math.ceil(resetsInMs / 1000));
      return reply
        .status(429)
        .header('retry-after', seconds)
        .send({
          error: 'too_many_requests',
          error_description: `This address is over the limit of ${limit} (${name}). Try again in ${seconds} s.`,
        });
    };
  }
}
