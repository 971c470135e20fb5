import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { SourceExcerpts } from './source-excerpts.ts';
import { Traces } from './traces.service.ts';

@Injectable()
export class TracesApi {
  constructor(handlers: Handlers, traces: Traces, excerpts: SourceExcerpts) {
    handlers.add({
      'GET /v1/projects/:pid/traces': ({ project, query }) => traces.list(project, query),
      'GET /v1/projects/:pid/traces/:id': ({ project, id, query: { live } }) => traces.get(project, id, live),
      'GET /v1/projects/:pid/traces/:id/source': async ({ project, id, query }) =>
        excerpts.ofFrame(project, (await traces.get(project, id, true)).spans, query),
      'GET /v1/projects/:pid/logs': ({ project, query }) => traces.logs(project, query),
    });
  }
}
