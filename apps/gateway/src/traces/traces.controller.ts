import { LogEntry, pageOf, Trace, TraceDetail, TraceDetailQuery, TraceQuery } from '@berth/contracts';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../core/operation.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { InProject } from '../core/request-parts.ts';
import { Traces } from './traces.service.ts';

@ApiTags('Traces')
@Controller('v1/projects/:pid')
export class TracesController {
  constructor(private readonly traces: Traces) {}

  @Get('traces')
  @Operation('List traces, newest first', { permission: 'read', reply: pageOf(Trace) })
  list(@InProject() project: OwnedProject, @Query({ schema: TraceQuery }) query: TraceQuery) {
    return this.traces.list(project, query);
  }

  @Get('traces/:id')
  @Operation('Get a trace with its spans', { permission: 'read', reply: TraceDetail })
  get(
    @InProject() project: OwnedProject,
    @Param('id') id: string,
    @Query({ schema: TraceDetailQuery }) { live }: TraceDetailQuery,
  ) {
    return this.traces.get(project, id, live);
  }

  @Get('logs')
  @Operation('List calls and SQL requests with what they printed, newest first', {
    permission: 'read',
    reply: pageOf(LogEntry),
  })
  logs(@InProject() project: OwnedProject, @Query({ schema: TraceQuery }) query: TraceQuery) {
    return this.traces.logs(project, query);
  }
}
