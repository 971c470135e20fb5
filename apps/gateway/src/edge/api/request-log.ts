import type { Logger } from '@berth/telemetry';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

/** Logs the management API by route, never by URL or body. Calls to servers have traces instead. */
export function logRequests(fastify: FastifyInstance, log: Logger): void {
  const write = (request: FastifyRequest, reply: FastifyReply, done: () => void) => {
    const { method, routeOptions, principal, project, origin } = request;
    log[method === 'GET' ? 'debug' : 'info'](
      {
        method,
        route: routeOptions.url,
        status: reply.statusCode,
        duration_ms: Math.round(reply.elapsedTime),
        actor: principal?.actor,
        project_id: project?.id,
        trace_id: origin?.traceId,
      },
      'request',
    );
    done();
  };
  fastify.addHook('onRoute', (route) => {
    if (route.url.startsWith('/v1/')) route.onResponse = write;
  });
}
