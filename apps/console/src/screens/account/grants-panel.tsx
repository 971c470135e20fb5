import type { Grant } from '@berth/contracts';
import { CodeList, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<Grant> = {
  Client: ({ client }) => <Titled title={client.name} note={client.host} />,
  Server: ({ server }) => <Titled title={server.name} note={server.url} />,
  Scopes: minor(({ scopes }) => <CodeList items={scopes} />),
  'Last used': minor(({ last_used_at }) => <When at={last_used_at} />),
};

export function GrantsPanel() {
  const { api } = useSession();
  return (
    <PagedTable
      title="Grants"
      aside="Clients that act as you"
      columns={COLUMNS}
      pages={api.pages('GET /v1/me/grants')}
      empty="None yet. When you allow an MCP client to use a server, it is listed here."
      actions={({ id, client, server }) => (
        <ConfirmButton
          label="Revoke"
          title={`Revoke ${client.name}`}
          action={() => api.send('DELETE /v1/me/grants/:id', { id })}
        >
          It loses {server.name} at once, and has to ask you again.
        </ConfirmButton>
      )}
    />
  );
}
