import { AuditEntry, AuditExport, AuditQuery, OwnChange, OwnChangesQuery } from '../api/audit.ts';
import { pageOf } from '../api/common.ts';
import { ChangeProject, CreateProject, EgressGrant, GrantedEgress, Project } from '../api/projects.ts';
import { AllowProcesses, CreatedTenant, CreateTenant, Quotas, QuotaUsage, Tenant } from '../api/tenants.ts';
import { CreatedToken, CreateToken, Token } from '../api/tokens.ts';
import { operations, paged } from './operation.ts';

export const TENANTS = operations({
  'POST /v1/tenants': {
    id: 'tenants_create',
    summary: 'Create a tenant, with a project and a token',
    permission: 'operator',
    body: CreateTenant,
    reply: CreatedTenant,
    status: 201,
  },
  'GET /v1/tenants': {
    id: 'tenants_list',
    summary: 'List the tenants that the token reaches',
    permission: 'token',
    ...paged(Tenant),
  },
  'DELETE /v1/tenants/:tid': {
    id: 'tenants_delete',
    summary: 'Delete a tenant and all its data',
    permission: 'operator',
  },
  'POST /v1/tenants/:tid/suspend': {
    id: 'tenants_suspend',
    summary: "Refuse the tenant's calls and members, and cancel its tasks",
    permission: 'operator',
    reply: Tenant,
  },
  'POST /v1/tenants/:tid/resume': {
    id: 'tenants_resume',
    summary: 'Lift a suspension',
    permission: 'operator',
    reply: Tenant,
  },
  'PUT /v1/tenants/:tid/processes': {
    id: 'tenants_allowProcesses',
    summary: 'Allow the tenant to run processes, or forbid it and stop those that run',
    permission: 'operator',
    body: AllowProcesses,
    reply: Tenant,
  },
  'GET /v1/tenants/:tid/quotas': {
    id: 'tenants_getQuotas',
    summary: "See the tenant's quotas, and how much it uses",
    permission: 'read',
    projectTokens: true,
    reply: QuotaUsage,
  },
  'PUT /v1/tenants/:tid/quotas': {
    id: 'tenants_setQuotas',
    summary: "Replace the tenant's quotas",
    permission: 'operator',
    body: Quotas,
    reply: QuotaUsage,
  },
  'POST /v1/tenants/:tid/projects': {
    id: 'tenants_createProject',
    summary: 'Create a project',
    permission: 'manage',
    body: CreateProject,
    reply: Project,
    status: 201,
  },
});

export const PROJECTS = operations({
  'GET /v1/projects': {
    id: 'projects_list',
    summary: 'List the projects that the token reaches',
    permission: 'token',
    ...paged(Project),
    tool: {
      name: 'list_projects',
      description:
        'Lists the projects that you can work in, with the data_url and publishable_key by which a page reads public tables.',
      effect: 'reads',
    },
  },
  'GET /v1/projects/:pid': {
    id: 'projects_get',
    summary: 'Get a project',
    permission: 'token',
    reply: Project,
  },
  'PATCH /v1/projects/:pid': {
    id: 'projects_change',
    summary: "Choose whether agents' code gets only sealed secrets",
    permission: 'secrets:write',
    body: ChangeProject,
    reply: Project,
  },
  'DELETE /v1/projects/:pid': {
    id: 'projects_delete',
    summary: 'Delete a project, with all that is in it',
    permission: 'manage',
  },
  'GET /v1/projects/:pid/egress': {
    id: 'projects_egress',
    summary: 'See which private hosts the project may reach',
    permission: 'read',
    reply: GrantedEgress,
  },
  'PUT /v1/projects/:pid/egress': {
    id: 'projects_grantEgress',
    summary: 'Grant the project private hosts and a private CA',
    permission: 'operator',
    body: EgressGrant,
    reply: GrantedEgress,
  },
});

export const TOKENS = operations({
  'POST /v1/projects/:pid/tokens': {
    id: 'tokens_create',
    summary: 'Create a token',
    permission: 'manage',
    body: CreateToken,
    reply: CreatedToken,
    status: 201,
  },
  'GET /v1/projects/:pid/tokens': {
    id: 'tokens_list',
    summary: 'List tokens, newest first',
    permission: 'read',
    ...paged(Token),
  },
  'DELETE /v1/projects/:pid/tokens/:id': {
    id: 'tokens_revoke',
    summary: 'Revoke a token',
    permission: 'manage',
  },
});

export const AUDIT = operations({
  'GET /v1/tenants/:tid/audit': {
    id: 'audit_list',
    summary: 'Read the audit log, newest first',
    permission: 'read',
    projectTokens: true,
    query: AuditQuery,
    reply: pageOf(AuditEntry),
  },
  'GET /v1/tenants/:tid/audit/export': {
    id: 'audit_export',
    summary: 'Download the audit log',
    permission: 'read',
    projectTokens: true,
    query: AuditExport,
    status: 200,
  },
  'GET /v1/me/changes': {
    id: 'audit_ownChanges',
    summary: 'See what a request of yours changed, after its reply was lost',
    permission: 'token',
    query: OwnChangesQuery,
    reply: pageOf(OwnChange),
  },
  'GET /v1/audit': {
    id: 'audit_listAll',
    summary: "Read the installation's entries and every tenant's",
    permission: 'operator',
    query: AuditQuery,
    reply: pageOf(AuditEntry),
  },
  'GET /v1/audit/export': {
    id: 'audit_exportAll',
    summary: "Download the installation's entries and every tenant's",
    permission: 'operator',
    query: AuditExport,
    status: 200,
  },
});
