import { pageOf, Secret, SetSecret, SetSharedSecret } from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { SecretList } from '../../accounts/secrets/secret-list.ts';
import { Secrets } from '../../accounts/secrets/secrets.service.ts';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { requireWholeTenant } from '../../core/permission-checks.ts';
import type { Actor } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';

@ApiTags('Secrets')
@Controller('v1')
export class SecretsController {
  constructor(
    private readonly secrets: Secrets,
    private readonly lists: SecretList,
  ) {}

  @Get('projects/:pid/secrets')
  @Operation("List the project's secrets and the tenant's shared ones", {
    permission: 'read',
    reply: pageOf(Secret),
  })
  list(@Who() reader: Actor, @InProject() project: OwnedProject) {
    return this.lists.ofProject(reader, project);
  }

  @Put('projects/:pid/secrets/:name')
  @Operation("Set a project's secret", { permission: 'secrets:write', reply: Secret })
  set(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('name') name: string,
    @Body({ schema: SetSecret }) body: SetSecret,
  ) {
    return this.secrets.set(by, project, name, body);
  }

  @Delete('projects/:pid/secrets/:name')
  @Operation("Delete a project's secret", { permission: 'secrets:write' })
  delete(@Who() by: Actor, @InProject() project: OwnedProject, @Param('name') name: string) {
    return this.secrets.delete(by, project, name);
  }

  @Get('tenants/:tid/secrets')
  @Operation("List the tenant's shared secrets", { permission: 'read', reply: pageOf(Secret) })
  listShared(@Who() reader: Actor, @Param('tid') tenantId: string) {
    requireWholeTenant(reader);
    return this.lists.ofTenant(reader, tenantId);
  }

  @Put('tenants/:tid/secrets/:name')
  @Operation("Set a secret that the tenant's projects share", { permission: 'secrets:write', reply: Secret })
  setShared(
    @Who() by: Actor,
    @Param('tid') tenantId: string,
    @Param('name') name: string,
    @Body({ schema: SetSharedSecret }) body: SetSharedSecret,
  ) {
    requireWholeTenant(by);
    return this.secrets.set(by, { tenantId }, name, body);
  }

  @Delete('tenants/:tid/secrets/:name')
  @Operation('Delete a shared secret', { permission: 'secrets:write' })
  deleteShared(@Who() by: Actor, @Param('tid') tenantId: string, @Param('name') name: string) {
    requireWholeTenant(by);
    return this.secrets.delete(by, { tenantId }, name);
  }
}
