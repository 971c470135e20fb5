import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { ToolLister } from './tool-lister.ts';
import { Catalogues } from './catalogues.service.ts';
import { UpstreamRegistry } from './upstream-registry.ts';

@Injectable()
export class CataloguesApi {
  constructor(handlers: Handlers, catalogues: Catalogues, lister: ToolLister, upstream: UpstreamRegistry) {
    handlers.add({
      'GET /v1/me/catalogue/:tenant': ({ by, tenant }) => catalogues.of(by, tenant),
      'GET /v1/projects/:pid/servers/:slug/tools': async ({ by, project, slug, reply }) => ({
        tools: await lister.of(by, project, slug, reply.request.raw),
      }),
      'GET /v1/projects/:pid/upstream-servers': ({ query }) => upstream.search(query),
    });
  }
}
