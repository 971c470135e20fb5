import { newMember } from './people.ts';
import type { Tenant } from './tenant.ts';
import { asOperator, giveRole, newGroup, setPolicy } from './groups.ts';

interface Withdrawal {
  token: string;
  withdraw: () => Promise<unknown>;
}

const operating = (tenant: Tenant, method: string, path: string, body?: object) => () =>
  asOperator(tenant, method, path, body);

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
      const withdraw = operating(tenant, 'DELETE', `/members/${member.me.id}`);
      return { token: await member.cliToken(), withdraw };
    },
  ],
  [
    'taking a role in a project away',
    async (tenant) => {
      const guest = await newMember(tenant, 'guest');
      await giveRole(tenant, guest.me.id, 'user');
      const withdraw = operating(tenant, 'DELETE', `/v1/projects/${tenant.projectId}/roles/${guest.me.id}`);
      return { token: await guest.cliToken(), withdraw };
    },
  ],
  [
    'taking a member out of a group',
    async (tenant) => {
      const member = await newMember(tenant, 'user');
      const group = await newGroup(tenant, 'support', { people: [member.me.id] });
      await setPolicy(tenant, { allow: { groups: ['support'] } });
      const withdraw = operating(tenant, 'PATCH', `/groups/${group}`, { remove: [member.me.id] });
      return { token: await member.cliToken(), withdraw };
    },
  ],
  [
    'changing a policy',
    async (tenant) => ({ token: tenant.token, withdraw: () => setPolicy(tenant, { direct: false }) }),
  ],
  [
    'suspending a tenant',
    async (tenant) => ({ token: tenant.token, withdraw: operating(tenant, 'POST', '/suspend') }),
  ],
  [
    'deleting a tenant',
    async (tenant) => ({ token: tenant.token, withdraw: operating(tenant, 'DELETE', '') }),
  ],
];
