import {
  DeployedServer,
  DeployServer,
  ExposedServer,
  InspectorCall,
  InspectUpload,
  pageOf,
  PageQuery,
  Rollback,
  Server,
  ServerDetail,
  Version,
  VersionDetail,
  VersionSource,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';
import { Deploys } from '../../deploys/deploys.service.ts';
import { Rollbacks } from '../../deploys/rollbacks.service.ts';
import { Servers } from '../../servers/servers.service.ts';
import { Versions } from '../../servers/versions.service.ts';
import { Inspector } from '../mcp/inspector.ts';

@ApiTags('Servers')
@Controller('v1/projects/:pid')
export class ServersController {
  constructor(
    private readonly servers: Servers,
    private readonly deploys: Deploys,
    private readonly rollbacks: Rollbacks,
    private readonly history: Versions,
    private readonly inspector: Inspector,
  ) {}

  @Post('servers')
  @Operation('Deploy a server, or a new version of one; a dry run answers 200', {
    permission: 'manage',
    reply: DeployedServer,
    status: 201,
    upload: true,
  })
  deploy(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: DeployServer }) body: DeployServer,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    if (body.dry_run) void reply.status(200);
    return this.deploys.deploy(by, project, body);
  }

  @Post('uploads/inspect')
  @Operation('List the servers that an upload exposes, storing nothing', {
    permission: 'manage',
    reply: pageOf(ExposedServer),
    upload: true,
  })
  inspect(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: InspectUpload }) body: InspectUpload,
  ) {
    return this.deploys.inspect(by, project, body);
  }

  @Get('servers')
  @Operation('List servers', { permission: 'read', reply: pageOf(Server) })
  list(@InProject() project: OwnedProject, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.servers.list(project, query);
  }

  @Get('servers/:slug')
  @Operation('Get a server with its settings and manifest', { permission: 'read', reply: ServerDetail })
  get(@InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.servers.get(project, slug);
  }

  @Get('servers/:slug/versions')
  @Operation("List a server's versions, newest first", { permission: 'read', reply: pageOf(Version) })
  versions(
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ) {
    return this.history.list(project, slug, query);
  }

  @Get('servers/:slug/versions/:version')
  @Operation('Get a version with its settings and manifest', { permission: 'read', reply: VersionDetail })
  version(
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Param('version') version: string,
  ) {
    return this.history.get(project, slug, version);
  }

  @Delete('servers/:slug/versions/:version')
  @Operation('Delete a version that is not live, with its finished tasks', { permission: 'manage' })
  deleteVersion(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Param('version') version: string,
  ) {
    return this.history.delete(by, project, slug, version);
  }

  @Get('servers/:slug/versions/:version/source')
  @Operation("Get a version's source files", { permission: 'manage', reply: VersionSource })
  source(@InProject() project: OwnedProject, @Param('slug') slug: string, @Param('version') version: string) {
    return this.history.source(project, slug, version);
  }

  @Post('servers/:slug/calls')
  @Operation('Call any version of a server as yourself; the answer is JSON-RPC, or a stream of it', {
    permission: 'manage',
    status: 200,
  })
  call(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Body({ schema: InspectorCall }) body: InspectorCall,
    @Res() reply: FastifyReply,
  ) {
    return this.inspector.call(by, project, slug, body, reply);
  }

  @Post('servers/:slug/restart')
  @Operation("Replace a server's sandboxes, once their calls have ended", {
    permission: 'manage',
    reply: Server,
  })
  restart(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.servers.restart(by, project, slug);
  }

  @Post('servers/:slug/pause')
  @Operation("Refuse a server's requests", { permission: 'operator', reply: Server })
  pause(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.servers.setPaused(by, project, slug, true);
  }

  @Post('servers/:slug/resume')
  @Operation('Lift a pause', { permission: 'operator', reply: Server })
  resume(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.servers.setPaused(by, project, slug, false);
  }

  @Post('servers/:slug/rollback')
  @Operation('Make another version live, with its vars and settings', { permission: 'manage', reply: Server })
  rollback(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('slug') slug: string,
    @Body({ schema: Rollback }) body: Rollback,
  ) {
    return this.rollbacks.rollback(by, project, slug, body);
  }

  @Delete('servers/:slug')
  @Operation('Delete a server and all its versions', { permission: 'manage' })
  delete(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.servers.delete(by, project, slug);
  }
}
