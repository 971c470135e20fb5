import { OPERATIONS, PROGRESS_TYPE } from '@berth/contracts';
import type { Logger } from '@berth/telemetry';
import type { FastifyInstance } from 'fastify';
import type { Handlers } from '../../core/handlers.ts';
import { asRefusal, parsed, problemOf, sendProblem } from '../../core/problems.ts';
import { ProgressStream } from './progress-stream.ts';

/** Serves every operation at its route. `Permissions` has checked a request before it arrives here. */
export function serveOperations(fastify: FastifyInstance, handlers: Handlers, log: Logger): void {
  for (const { route, method, path, permission, upload, slow, body, query, status } of OPERATIONS) {
    const handle = handlers.of(route);
    fastify.route<{ Params: Record<string, string> }>({
      method,
      url: path,
      config: { permission, upload },
      errorHandler: (error, _request, reply) => sendProblem(reply, error, log),
      async handler(request, reply) {
        const stream =
          slow && request.headers.accept?.includes(PROGRESS_TYPE) ? new ProgressStream(reply) : undefined;
        try {
          const result = await handle({
            ...request.params,
            by: request.principal,
            origin: request.origin,
            project: request.project,
            body: body && parsed(body, request.body),
            query: query && parsed(query, request.query),
            reply: reply.status(status),
            progress: stream?.progress ?? (() => {}),
          });
          if (stream?.hasBegun) stream.end({ result });
          else if (!reply.sent) void reply.send(status === 204 ? undefined : result);
        } catch (error) {
          if (!stream?.hasBegun) throw error;
          stream.end({ problem: problemOf(asRefusal(error, log, request)) });
        }
        return reply;
      },
    });
  }
}
