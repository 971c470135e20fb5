import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { ReachedHosts } from './reached-hosts.service.ts';

@Injectable()
export class ReachedHostsApi {
  constructor(handlers: Handlers, hosts: ReachedHosts) {
    handlers.add({
      'GET /v1/projects/:pid/servers/:slug/hosts': ({ project, slug, query }) =>
        hosts.list(project, slug, query),
      'POST /v1/projects/:pid/servers/:slug/hosts/limit': ({ by, project, slug, body }) =>
        hosts.limit(by, project, slug, body),
    });
  }
}
