import { ApproveChange, RemoteStatus, Server } from '@berth/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../core/operation.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { InProject, Who } from '../core/request-parts.ts';
import { RemoteChanges } from './remote-changes.service.ts';

@ApiTags('Servers')
@Controller('v1/projects/:pid/servers/:slug/remote')
export class RemoteController {
  constructor(private readonly changes: RemoteChanges) {}

  @Get()
  @Operation("Get the change of a remote server's definitions that waits for approval", {
    permission: 'read',
    reply: RemoteStatus,
  })
  status(@InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.changes.status(project, slug);
  }

  @Post('check')
  @Operation('Ask a remote server for its definitions now', { permission: 'manage', reply: RemoteStatus })
  check(@InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.changes.check(project, slug);
  }

  @Post('approve')
  @Operation('Approve the change that waits, as a new version', {
    permission: 'manage',
    reply: Server,
    status: 201,
  })
  approve(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Body({ schema: ApproveChange }) body: ApproveChange,
  ) {
    return this.changes.approve(by, project, slug, body);
  }
}
