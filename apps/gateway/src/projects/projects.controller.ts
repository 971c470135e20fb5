import { ChangeProject, EgressGrant, pageOf, PageQuery, Project } from '@berth/contracts';
import { Body, Controller, Delete, Get, Patch, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { InProject, Who } from '../access/permissions.ts';
import type { Actor, Principal } from '../access/principal.ts';
import { Operation } from '../http/operation.ts';
import { Closures } from '../tenants/closures.service.ts';
import { type OwnedProject, Projects } from './projects.service.ts';

const Granted = z.object({ allow: z.array(z.string()), ca: z.string().nullable() });

@ApiTags('Projects')
@Controller('v1/projects')
export class ProjectsController {
  constructor(
    private readonly projects: Projects,
    private readonly closures: Closures,
  ) {}

  @Get()
  @Operation('List the projects that the token reaches', { permission: 'token', reply: pageOf(Project) })
  list(@Who() reader: Principal, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.projects.list(reader, query);
  }

  @Get(':pid')
  @Operation('Get a project', { permission: 'token', reply: Project })
  get(@InProject() project: OwnedProject) {
    return this.projects.present(project);
  }

  @Patch(':pid')
  @Operation("Choose whether agents' code gets only sealed secrets", {
    permission: 'secrets:write',
    reply: Project,
  })
  change(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: ChangeProject }) body: ChangeProject,
  ) {
    return this.projects.change(by, project, body);
  }

  @Delete(':pid')
  @Operation('Delete a project, with all that is in it', { permission: 'manage' })
  delete(@Who() by: Actor, @InProject() project: OwnedProject) {
    return this.closures.deleteProject(by, project);
  }

  @Get(':pid/egress')
  @Operation('See which private hosts the project may reach', { permission: 'read', reply: Granted })
  egress(@InProject() { egressAllow, egressCa }: OwnedProject): EgressGrant {
    return { allow: egressAllow, ca: egressCa };
  }

  @Put(':pid/egress')
  @Operation('Grant the project private hosts and a private CA', { permission: 'operator', reply: Granted })
  grantEgress(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: EgressGrant }) grant: EgressGrant,
  ) {
    return this.projects.grantEgress(by, project, grant);
  }
}
