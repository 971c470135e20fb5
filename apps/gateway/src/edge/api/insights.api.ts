import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { CSV_TYPE } from '../../core/csv.ts';
import { Handlers } from '../../core/handlers.ts';
import { ProjectUsage } from '../../operator/usage.service.ts';
import { Exceptions } from '../../traces/exceptions.service.ts';
import { Recordings } from '../../traces/recordings.service.ts';
import { Traces } from '../../traces/traces.service.ts';

@Injectable()
export class InsightsApi {
  constructor(
    handlers: Handlers,
    traces: Traces,
    exceptions: Exceptions,
    recordings: Recordings,
    usage: ProjectUsage,
  ) {
    handlers.add({
      'GET /v1/projects/:pid/entries': ({ project, query }) => traces.entries(project, query),
      'GET /v1/projects/:pid/calls': ({ project }) => traces.running(project),
      'GET /v1/projects/:pid/exceptions': ({ project, query }) => exceptions.list(project, query),
      'GET /v1/projects/:pid/exceptions/:id': ({ project, id }) => exceptions.get(project, id),
      'GET /v1/projects/:pid/charts': ({ project, query }) => traces.charts(project, query),
      'GET /v1/projects/:pid/charts/export': async ({ project, query, reply }) => {
        const csv = await traces.usageAsCsv(project, query);
        reply
          .type(CSV_TYPE)
          .header('content-disposition', `attachment; filename="berth-usage-${query.range}.csv"`);
        return Readable.from([csv], { objectMode: false });
      },
      'GET /v1/projects/:pid/usage': ({ project }) => usage.of(project),
      'GET /v1/projects/:pid/recording': ({ project }) => recordings.of(project),
      'PUT /v1/projects/:pid/recording': ({ by, project, body }) => recordings.set(by, project, body),
    });
  }
}
