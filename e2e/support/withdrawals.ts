import { newMember } from './people.ts';
import type { Tenant } from './tenant.ts';

interface Withdrawal {
  token: string;
  withdraw: () => Promise<unknown>;
}

const asOperator = (tenant: Tenant, method: string, path: string) => () =>
  tenant.api(method, `/v1/tenants/${tenant.id}${path}`, undefined, tenant.site.adminToken);

/** The ways in which a caller loses access. */
export const WITHDRAWALS: [string, (tenant: Tenant) => Promise<Withdrawal>][] = [
  [
    'revoking a token',
    async (tenant) => {
      const { id, token } = await tenant.newToken(['mcp']);
      return { token, withdraw: () => tenant.api('DELETE', `/tokens/${id}`) };
    },
  ],
  [
    'removing a member',
    async (tenant) => {
      const member = await newMember(tenant, 'user');
      const withdraw = asOperator(tenant, 'DELETE', `/members/${member.me.id}`);
      return { token: await member.cliToken(), withdraw };
    },
  ],
  [
    'suspending a tenant',
    async (tenant) => ({ token: tenant.token, withdraw: asOperator(tenant, 'POST', '/suspend') }),
  ],
  [
    'deleting a tenant',
    async (tenant) => ({ token: tenant.token, withdraw: asOperator(tenant, 'DELETE', '') }),
  ],
];
