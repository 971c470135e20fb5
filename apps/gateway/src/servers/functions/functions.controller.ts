import {
  DeployedFunction,
  DeployFunction,
  HeldSecret,
  HostedFunction,
  pageOf,
  PageQuery,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { SecretList } from '../../accounts/secrets/secret-list.ts';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';
import { Functions } from './functions.service.ts';

@ApiTags('Functions')
@Controller('v1/projects/:pid/functions')
export class FunctionsController {
  constructor(
    private readonly functions: Functions,
    private readonly secrets: SecretList,
  ) {}

  @Get()
  @Operation('List functions', { permission: 'read', reply: pageOf(HostedFunction) })
  list(@InProject() project: OwnedProject, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.functions.list(project, query);
  }

  @Post()
  @Operation('Create a function, or replace it and its key', {
    permission: 'manage',
    reply: DeployedFunction,
    status: 201,
    upload: true,
  })
  deploy(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: DeployFunction }) body: DeployFunction,
  ) {
    return this.functions.deploy(by, project, body);
  }

  @Get(':slug')
  @Operation('Get a function', { permission: 'read', reply: HostedFunction })
  get(@InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.functions.get(project, slug);
  }

  @Delete(':slug')
  @Operation('Delete a function and its keys; safe to repeat', { permission: 'manage' })
  async delete(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    await this.functions.delete(by, project, slug);
  }

  @Post(':slug/rotate-secret')
  @Operation('Give a function a new key, and end the old one', {
    permission: 'manage',
    reply: HostedFunction,
  })
  rotate(@Who() by: Actor, @InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.functions.rotate(by, project, slug);
  }

  @Get(':slug/secrets')
  @Operation('Ask its worker which secrets a function has', { permission: 'read', reply: pageOf(HeldSecret) })
  async heldSecrets(@InProject() project: OwnedProject, @Param('slug') slug: string) {
    return this.secrets.heldBy(project, await this.functions.codeOf(project, slug));
  }
}
