import { type OPERATIONS, type Page, PROGRESS_TYPE } from '@berth/contracts';
import type { Logger } from '@berth/telemetry';
import type { FastifyInstance } from 'fastify';
import type { Handlers } from '../../core/handlers.ts';
import { asRefusal, invalidRequest, parsed, problemOf, sendProblem } from '../../core/problems.ts';
import { ProgressStream } from './progress-stream.ts';
import { isWholeList, sliceWholeList, routeQueryOf, WholeListQuery } from './whole-lists.ts';

/** A filter that was ignored would give an answer that looks right and is not. */
function refuseUnknown(query: object, known: string[]): void {
  const unknown = Object.keys(query).filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  const message = `is not a query parameter of this route, which takes ${known.join(', ') || 'none'}`;
  throw invalidRequest(unknown.map((name) => ({ path: [name], message })));
}

/** Serves every operation at its route. `Permissions` has checked a request before it arrives here. */
export function serveOperations(
  fastify: FastifyInstance,
  operations: typeof OPERATIONS,
  handlers: Handlers,
  log: Logger,
): void {
  for (const operation of operations) {
    const { route, method, path, permission, upload, slow, body, query, foreignQuery, status } = operation;
    const known = Object.keys(routeQueryOf(operation).shape);
    const isWhole = isWholeList(operation);
    const handle = handlers.of(route);
    fastify.route<{ Params: Record<string, string> }>({
      method,
      url: path,
      config: { permission, upload, projectTokens: operation.projectTokens },
      errorHandler: (error, _request, reply) => sendProblem(reply, error, log),
      async handler(request, reply) {
        if (!foreignQuery) refuseUnknown(request.query as object, known);
        const stream =
          slow && request.headers.accept?.includes(PROGRESS_TYPE) ? new ProgressStream(reply) : undefined;
        try {
          const paging = isWhole && parsed(WholeListQuery, request.query);
          const answer = await handle({
            ...request.params,
            by: request.principal,
            origin: request.origin,
            project: request.project,
            body: body && parsed(body, request.body),
            query: query && parsed(query, request.query),
            reply: reply.status(status),
            progress: stream?.progress ?? (() => {}),
          });
          const result = paging ? sliceWholeList(answer as Page<unknown>, paging) : answer;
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
