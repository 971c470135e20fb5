import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { RemoteChanges } from './remote-changes.service.ts';

@Injectable()
export class RemoteApi {
  constructor(handlers: Handlers, changes: RemoteChanges) {
    handlers.add({
      'GET /v1/projects/:pid/servers/:slug/remote': ({ project, slug }) => changes.status(project, slug),
      'POST /v1/projects/:pid/servers/:slug/remote/check': ({ by, project, slug }) =>
        changes.check(by, project, slug),
      'POST /v1/projects/:pid/servers/:slug/remote/approve': ({ by, project, slug, body }) =>
        changes.approve(by, project, slug, body),
    });
  }
}
