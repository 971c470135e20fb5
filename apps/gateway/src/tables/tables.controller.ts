import { pageOf, SetPreset, Sql, SqlResult, Table } from '@berth/contracts';
import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../core/operation.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { InProject, Who } from '../core/request-parts.ts';
import { Tables } from './tables.service.ts';

@ApiTags('Tables')
@Controller('v1/projects/:pid')
export class TablesController {
  constructor(private readonly tables: Tables) {}

  @Get('tables')
  @Operation("List the project's tables", { permission: 'read', reply: pageOf(Table) })
  list(@InProject() project: OwnedProject) {
    return this.tables.list(project);
  }

  @Patch('tables/:name')
  @Operation('Choose who may use a table', { permission: 'manage', reply: Table })
  setPreset(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('name') name: string,
    @Body({ schema: SetPreset }) body: SetPreset,
  ) {
    return this.tables.setPreset(by, project, name, body);
  }

  @Post('sql')
  @Operation("Run one statement, as the project's code would at /data/{pid}/sql", {
    permission: 'manage',
    reply: SqlResult,
  })
  run(@Who() by: Actor, @InProject() project: OwnedProject, @Body({ schema: Sql }) body: Sql) {
    return this.tables.run(by, project, body);
  }
}
