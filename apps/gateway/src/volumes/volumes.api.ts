import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Handlers } from '../core/handlers.ts';
import { Volumes, volumesOf } from './volumes.service.ts';

function attach(reply: FastifyReply, { name, body }: { name: string; body: Readable }): Readable {
  reply.type('application/gzip').header('content-disposition', `attachment; filename="${name}"`);
  return body;
}

@Injectable()
export class VolumesApi {
  constructor(handlers: Handlers, volumes: Volumes) {
    handlers.add({
      'GET /v1/projects/:pid/servers/:slug/volumes': async ({ project, slug, query }) =>
        volumes.list(await volumes.ofServer(project, slug), query),
      'GET /v1/projects/:pid/servers/:slug/volumes/:id/archive': async ({ by, project, slug, id, reply }) =>
        attach(reply, await volumes.download(by, await volumes.ofServer(project, slug), id)),
      'DELETE /v1/projects/:pid/servers/:slug/volumes/:id': async ({ by, project, slug, id }) =>
        volumes.reset(by, await volumes.ofServer(project, slug), id),

      'GET /v1/me/volumes': ({ by, query }) => volumes.listOwn(by, query),
      'GET /v1/me/volumes/:id/archive': async ({ by, id, reply }) =>
        attach(reply, await volumes.download(by, volumesOf(by), id)),
      'DELETE /v1/me/volumes/:id': ({ by, id }) => volumes.reset(by, volumesOf(by), id),
    });
  }
}
