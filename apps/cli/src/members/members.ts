import type { Member } from '@berth/contracts';
import { openTenant } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { TenantOptions } from '../options.ts';
import { localTime, note, printList, report } from '../terminal/output.ts';
import { splitScopes } from '../tokens/tokens.ts';

export interface ScopeOptions extends TenantOptions {
  scope?: string[];
}

export interface InviteOptions extends ScopeOptions {
  role: Member['role'];
}

export const describeRole = ({ role, scopes }: Pick<Member, 'role' | 'scopes'>) =>
  scopes.length > 0 ? `${role} (${scopes.join(' ')})` : role;

/** An address need not be unique: one account may have a password, and another come from a provider. */
export function chooseMember(members: Member[], wanted: string): Member {
  const matches = members.filter(({ id, email }) => id === wanted || email === wanted.trim().toLowerCase());
  if (!matches[0])
    throw new CliError(`There is no member "${wanted}". \`berth members\` lists them.`, 'not_found');
  if (matches.length === 1) return matches[0];
  throw new CliError(
    `Several members have that address. Give an id: ${matches.map(({ id }) => id).join(', ')}.`,
  );
}

async function openMember(wanted: string, options: TenantOptions) {
  const { api, tenant } = await openTenant(options);
  const members = await api.list('GET /v1/tenants/:tid/members');
  const member = chooseMember(members, wanted);
  const isOnlyOwner = members.every(({ id, role }) => (role === 'owner') === (id === member.id));
  const warnIfOwnerless = () => {
    if (isOnlyOwner)
      note(`Warning: ${tenant.slug} has no owner now, so only an operator can manage its members.`);
  };
  return { api, tenant, member, warnIfOwnerless };
}

export async function listMembers(options: TenantOptions): Promise<void> {
  const { api, tenant } = await openTenant(options);
  const members = await api.list('GET /v1/tenants/:tid/members');
  const empty = `${tenant.slug} has no members. \`berth members invite --role owner\` adds one.`;
  printList(options, members, empty, {
    ID: ({ id }) => id,
    EMAIL: ({ email }) => email,
    NAME: ({ name }) => name,
    ROLE: describeRole,
    JOINED: ({ created_at }) => localTime(created_at),
  });
}

export async function invite(email: string | undefined, options: InviteOptions): Promise<void> {
  const { api, tenant } = await openTenant(options);
  const body = { email, role: options.role, scopes: splitScopes(options.scope ?? []) };
  const made = await api.send('POST /v1/tenants/:tid/invitations', { body });
  note(
    `Pass this link on. It lets ${made.email ?? 'whoever opens it'} join ${tenant.slug} as ${describeRole(made)}, once, until ${localTime(made.expires_at)}.`,
  );
  report(options, made, made.url);
}

export async function listInvitations(options: TenantOptions): Promise<void> {
  const { api, tenant } = await openTenant(options);
  const invitations = await api.list('GET /v1/tenants/:tid/invitations');
  printList(options, invitations, `${tenant.slug} has no open invitations.`, {
    ID: ({ id }) => id,
    FOR: ({ email }) => email ?? 'anyone',
    ROLE: describeRole,
    EXPIRES: ({ expires_at }) => localTime(expires_at),
  });
}

export async function withdraw(id: string, options: TenantOptions): Promise<void> {
  const { api } = await openTenant(options);
  await api.send('DELETE /v1/tenants/:tid/invitations/:id', { id });
  report(options, { id, withdrawn: true }, `Withdrew invitation ${id}.`);
}

export async function changeRole(wanted: string, role: Member['role'], options: ScopeOptions): Promise<void> {
  const { api, tenant, member, warnIfOwnerless } = await openMember(wanted, options);
  const body = { role, scopes: options.scope && splitScopes(options.scope) };
  const changed = await api.send('PATCH /v1/tenants/:tid/members/:id', { id: member.id, body });
  if (role !== 'owner') warnIfOwnerless();
  report(options, changed, `${changed.email} is now ${describeRole(changed)} in ${tenant.slug}.`);
}

export async function removeMember(wanted: string, options: TenantOptions): Promise<void> {
  const { api, tenant, member, warnIfOwnerless } = await openMember(wanted, options);
  await api.send('DELETE /v1/tenants/:tid/members/:id', { id: member.id });
  warnIfOwnerless();
  report(
    options,
    { id: member.id, removed: true },
    `Removed ${member.email} from ${tenant.slug}, with their tokens and any files that servers kept for them.`,
  );
}
