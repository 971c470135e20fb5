import type { Member, OfferedServer } from '@berth/contracts';
import { Titled } from '../../display/cells.tsx';
import { type Columns, PagedTable } from '../../display/data-table.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';

const COLUMNS: Columns<OfferedServer> = {
  Server: ({ slug, members }) => <Titled title={slug} note={members && `With ${members.join(', ')}`} />,
  Project: ({ project }) => project,
};

export const MemberServers = ({ member: { id } }: { member: Member }) => (
  <PagedTable
    name="Servers"
    columns={COLUMNS}
    pages={useTenant().api.pages('GET /v1/tenants/:tid/members/:id/servers', { id })}
    empty="None. They need a role that can call, and a place in each server’s policy."
  />
);
