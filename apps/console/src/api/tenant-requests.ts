import type {
  AuditEntry,
  AuditExport,
  AuditQuery,
  ChangeMember,
  CreatedInvitation,
  CreatedTenant,
  Invitation,
  Invite,
  JoinRule,
  Member,
  Page,
  Provider,
  Quotas,
  QuotaUsage,
  SetProvider,
  Tenant,
} from '@berth/contracts';
import { type Http, nullOn } from './http.ts';

/** A null tenant means the whole installation. */
const below = (tenantId: string | null, ...rest: string[]) =>
  tenantId ? ['tenants', tenantId, ...rest] : rest;

export const tenantRequests = ({ get, getAll, send, file }: Http) => ({
  allTenants: () => getAll<Tenant>(['tenants']),
  createTenant: (slug: string) => send<CreatedTenant>('POST', ['tenants'], { slug }),
  deleteTenant: (id: string) => send('DELETE', below(id)),
  setSuspended: (id: string, suspended: boolean) =>
    send<Tenant>('POST', below(id, suspended ? 'suspend' : 'resume')),
  quotas: (id: string) => get<QuotaUsage>(below(id, 'quotas')),
  setQuotas: (id: string, quotas: Quotas) => send<QuotaUsage>('PUT', below(id, 'quotas'), quotas),

  members: (tenantId: string, cursor?: string) => get<Page<Member>>(below(tenantId, 'members'), { cursor }),
  changeMember: (tenantId: string, id: string, change: ChangeMember) =>
    send<Member>('PATCH', below(tenantId, 'members', id), change),
  removeMember: (tenantId: string, id: string) => send('DELETE', below(tenantId, 'members', id)),
  invitations: (tenantId: string, cursor?: string) =>
    get<Page<Invitation>>(below(tenantId, 'invitations'), { cursor }),
  invite: (tenantId: string, invite: Invite) =>
    send<CreatedInvitation>('POST', below(tenantId, 'invitations'), invite),
  withdrawInvitation: (tenantId: string, id: string) => send('DELETE', below(tenantId, 'invitations', id)),
  joinRule: (tenantId: string) => get<JoinRule>(below(tenantId, 'join-rule')),
  setJoinRule: (tenantId: string, rule: JoinRule) =>
    send<JoinRule>('PUT', below(tenantId, 'join-rule'), rule),

  provider: (tenantId: string | null) => get<Provider>(below(tenantId, 'provider')).catch(nullOn(404)),
  setProvider: (tenantId: string | null, provider: SetProvider) =>
    send<Provider>('PUT', below(tenantId, 'provider'), provider),
  deleteProvider: (tenantId: string | null) => send('DELETE', below(tenantId, 'provider')),

  audit: (tenantId: string | null, query: Partial<AuditQuery>) =>
    get<Page<AuditEntry>>(below(tenantId, 'audit'), query),
  exportAudit: (tenantId: string | null, query: AuditExport) =>
    file(below(tenantId, 'audit', 'export'), query),
});
