import {
  ChangeRecording,
  ChartQuery,
  Charts,
  Entry,
  EntryPage,
  EntryQuery,
  ExceptionDetail,
  ExceptionGroup,
  ExceptionQuery,
  pageOf,
  RecordingState,
  Usage,
} from '@berth/contracts';
import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';
import { ProjectUsage } from '../../operator/usage.service.ts';
import { Exceptions } from '../../traces/exceptions.service.ts';
import { Recordings } from '../../traces/recordings.service.ts';
import { Traces } from '../../traces/traces.service.ts';

@ApiTags('Traces')
@Controller('v1/projects/:pid')
export class InsightsController {
  constructor(
    private readonly traces: Traces,
    private readonly exceptions: Exceptions,
    private readonly recordings: Recordings,
    private readonly usage: ProjectUsage,
  ) {}

  @Get('entries')
  @Operation('Search requests, outbound requests, logs and exceptions, newest first', {
    permission: 'read',
    reply: EntryPage,
  })
  entries(@InProject() project: OwnedProject, @Query({ schema: EntryQuery }) query: EntryQuery) {
    return this.traces.entries(project, query);
  }

  @Get('calls')
  @Operation('List the requests that have been running for a while', {
    permission: 'read',
    reply: pageOf(Entry),
  })
  calls(@InProject() project: OwnedProject) {
    return this.traces.running(project);
  }

  @Get('exceptions')
  @Operation('List exceptions by cause, the latest first', {
    permission: 'read',
    reply: pageOf(ExceptionGroup),
  })
  listExceptions(
    @InProject() project: OwnedProject,
    @Query({ schema: ExceptionQuery }) query: ExceptionQuery,
  ) {
    return this.exceptions.list(project, query);
  }

  @Get('exceptions/:id')
  @Operation('Get one cause, with the code around it', { permission: 'read', reply: ExceptionDetail })
  getException(@InProject() project: OwnedProject, @Param('id') id: string) {
    return this.exceptions.get(project, id);
  }

  @Get('charts')
  @Operation('Calls, errors and latency over time, by server and by tool', {
    permission: 'read',
    reply: Charts,
  })
  charts(@InProject() project: OwnedProject, @Query({ schema: ChartQuery }) query: ChartQuery) {
    return this.traces.charts(project, query);
  }

  @Get('usage')
  @Operation('See how much of each limit and quota is in use', { permission: 'read', reply: pageOf(Usage) })
  getUsage(@InProject() project: OwnedProject) {
    return this.usage.of(project);
  }

  @Get('recording')
  @Operation("See what the project's traces keep", { permission: 'read', reply: RecordingState })
  getRecording(@InProject() project: OwnedProject) {
    return this.recordings.of(project);
  }

  @Put('recording')
  @Operation("Choose what the project's traces keep", { permission: 'manage', reply: RecordingState })
  setRecording(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: ChangeRecording }) body: ChangeRecording,
  ) {
    return this.recordings.set(by, project, body);
  }
}
