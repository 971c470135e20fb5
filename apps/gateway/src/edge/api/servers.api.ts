import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Deploys } from '../../deploys/deploys.service.ts';
import { Rollbacks } from '../../deploys/rollbacks.service.ts';
import { Servers } from '../../servers/servers.service.ts';
import { Versions } from '../../servers/versions.service.ts';
import { Inspector } from '../mcp/inspector.ts';
import { Permissions } from './permissions.ts';

@Injectable()
export class ServersApi {
  constructor(
    handlers: Handlers,
    servers: Servers,
    deploys: Deploys,
    rollbacks: Rollbacks,
    history: Versions,
    inspector: Inspector,
    permissions: Permissions,
  ) {
    handlers.add({
      'POST /v1/projects/:pid/servers': ({ by, project, body, query, reply, progress }) => {
        if (body.dry_run) reply?.status(200);
        return deploys.deploy(by, project, { ...body, closed: query.closed }, progress);
      },
      'POST /v1/projects/:pid/uploads/inspect': ({ by, project, body }) => deploys.inspect(by, project, body),
      'GET /v1/projects/:pid/servers': ({ project, query }) => servers.list(project, query),
      'GET /v1/projects/:pid/servers/:slug': ({ project, slug }) => servers.get(project, slug),
      'GET /v1/projects/:pid/servers/:slug/versions': ({ project, slug, query }) =>
        history.list(project, slug, query),
      'GET /v1/projects/:pid/servers/:slug/versions/:version': ({ project, slug, version }) =>
        history.get(project, slug, version),
      'DELETE /v1/projects/:pid/servers/:slug/versions/:version': ({ by, project, slug, version }) =>
        history.delete(by, project, slug, version),
      'GET /v1/projects/:pid/servers/:slug/versions/:version/source': ({ project, slug, version }) =>
        history.source(project, slug, version),
      'GET /v1/projects/:pid/servers/:slug/versions/:version/upload': ({ project, slug, version }) =>
        history.upload(project, slug, version),
      'POST /v1/projects/:pid/servers/:slug/calls': ({ by, project, slug, body, reply }) =>
        inspector.call(by, project, slug, body, reply, () => permissions.admit(reply.request, by.origin)),
      'POST /v1/projects/:pid/servers/:slug/restart': ({ by, project, slug }) =>
        servers.restart(by, project, slug),
      'POST /v1/projects/:pid/servers/:slug/pause': ({ by, project, slug }) =>
        servers.pause(by, project, slug),
      'POST /v1/projects/:pid/servers/:slug/resume': ({ by, project, slug }) =>
        servers.resume(by, project, slug),
      'POST /v1/projects/:pid/servers/:slug/rollback': ({ by, project, slug, body }) =>
        rollbacks.rollback(by, project, slug, body),
      'DELETE /v1/projects/:pid/servers/:slug': ({ by, project, slug }) => servers.delete(by, project, slug),
    });
  }
}
