import { type DataApi, SESSION_HEADER } from '@berth/contracts';
import { parentFromHeader } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Projects } from '../../accounts/projects/projects.service.ts';
import { INSTALLATION } from '../../core/audit-log.ts';
import { DATA_API } from '../../core/dependencies.ts';
import { OPEN_CORS, PREFLIGHT } from '../../core/open-cors.ts';
import { Origins } from '../../core/origins.ts';
import { Refusals } from '../../core/refusals.ts';

@Injectable()
export class DataEndpoint {
  constructor(
    @Inject(DATA_API) private readonly data: DataApi,
    private readonly origins: Origins,
    private readonly projects: Projects,
    private readonly refusals: Refusals,
  ) {}

  mountOn(fastify: FastifyInstance): void {
    fastify.route({
      method: ['GET', 'POST', 'OPTIONS'],
      url: '/data/:project(^[a-z0-9]{1,16}$)/*',
      config: { permission: 'self' },
      // Served from the first hook, so that an unauthenticated request's body is never read.
      onRequest: (request, reply) => this.#serve(request, reply),
      handler: (_request, reply) => reply.callNotFound(),
    });
  }

  async #serve({ raw, method, headers, params }: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    if (method === 'OPTIONS') return reply.status(204).headers(PREFLIGHT).send();
    const { project: projectId, '*': path } = params as Record<'project' | '*', string>;
    const origin = this.origins.of(raw, 'api');
    const answer = await this.data.answer({
      projectId,
      method,
      path: `/${path}`,
      authorization: headers.authorization,
      session: headers[SESSION_HEADER]?.toString(),
      address: origin.address,
      parent: parentFromHeader(headers.traceparent),
      body: raw,
    });
    if (answer.refusal && (answer.status === 401 || answer.status === 403)) {
      const place = (await this.projects.find(projectId)) ?? INSTALLATION;
      this.refusals.record({ place, origin, target: 'route:POST /data/:pid/sql', reason: answer.refusal });
    }
    return reply
      .status(answer.status)
      .headers({ ...answer.headers, ...OPEN_CORS })
      .send(answer.body);
  }
}
