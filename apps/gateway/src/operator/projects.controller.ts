import { ChangeProject, EgressGrant, pageOf, PageQuery, Project } from '@berth/contracts';
import { Body, Controller, Delete, Get, Patch, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Projects } from '../accounts/projects/projects.service.ts';
import { Operation } from '../core/operation.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor, Principal } from '../core/principal.ts';
import { InProject, Who } from '../core/request-parts.ts';
import { TenantDeletion } from './tenant-deletion.ts';

const Granted = z.object({ allow: z.array(z.string()), ca: z.string().nullable() });

@ApiTags('Projects')
@Controller('v1/projects')
export class ProjectsController {
  constructor(
    private readonly projects: Projects,
    private readonly deletion: TenantDeletion,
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
    return this.deletion.deleteProject(by, project);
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
