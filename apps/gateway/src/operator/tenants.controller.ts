import {
  CreatedTenant,
  CreateProject,
  CreateTenant,
  pageOf,
  PageQuery,
  Project,
  Quotas,
  QuotaUsage,
  Tenant,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Projects } from '../accounts/projects/projects.service.ts';
import { TenantQuotas } from '../accounts/quotas/quotas.service.ts';
import { Tenants } from '../accounts/tenants/tenants.service.ts';
import { Operation } from '../core/operation.ts';
import type { Actor, Principal } from '../core/principal.ts';
import { Who } from '../core/request-parts.ts';
import { TenantDeletion } from './tenant-deletion.ts';

@ApiTags('Tenants')
@Controller('v1/tenants')
export class TenantsController {
  constructor(
    private readonly tenants: Tenants,
    private readonly deletion: TenantDeletion,
    private readonly quotas: TenantQuotas,
    private readonly projects: Projects,
  ) {}

  @Post()
  @Operation('Create a tenant, with a project and a token', {
    permission: 'operator',
    reply: CreatedTenant,
    status: 201,
  })
  create(@Who() by: Actor, @Body({ schema: CreateTenant }) body: CreateTenant) {
    return this.tenants.create(by, body);
  }

  @Get()
  @Operation('List the tenants that the token reaches', { permission: 'token', reply: pageOf(Tenant) })
  list(@Who() reader: Principal, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.tenants.list(reader, query);
  }

  @Delete(':tid')
  @Operation('Delete a tenant and all its data', { permission: 'operator' })
  delete(@Who() by: Actor, @Param('tid') tid: string) {
    return this.deletion.deleteTenant(by, tid);
  }

  @Post(':tid/suspend')
  @Operation("Refuse the tenant's calls and members, and cancel its tasks", {
    permission: 'operator',
    reply: Tenant,
  })
  suspend(@Who() by: Actor, @Param('tid') tid: string) {
    return this.deletion.setSuspended(by, tid, true);
  }

  @Post(':tid/resume')
  @Operation('Lift a suspension', { permission: 'operator', reply: Tenant })
  resume(@Who() by: Actor, @Param('tid') tid: string) {
    return this.deletion.setSuspended(by, tid, false);
  }

  @Get(':tid/quotas')
  @Operation("See the tenant's quotas, and how much it uses", { permission: 'read', reply: QuotaUsage })
  getQuotas(@Param('tid') tid: string) {
    return this.quotas.get(tid);
  }

  @Put(':tid/quotas')
  @Operation("Replace the tenant's quotas", { permission: 'operator', reply: QuotaUsage })
  setQuotas(@Who() by: Actor, @Param('tid') tid: string, @Body({ schema: Quotas }) body: Quotas) {
    return this.quotas.set(by, tid, body);
  }

  @Post(':tid/projects')
  @Operation('Create a project', { permission: 'manage', reply: Project, status: 201 })
  createProject(
    @Who() by: Actor,
    @Param('tid') tid: string,
    @Body({ schema: CreateProject }) body: CreateProject,
  ) {
    return this.projects.create(by, tid, body);
  }
}
