import type { OwnConnection } from '@berth/contracts';
import { Button } from '@mantine/core';
import { BUTTON_LOOKS } from '../../display/buttons.tsx';
import { Titled } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { ConnectButton } from '../../parts/connections/connect-form.tsx';
import { ConnectionStatusTag } from '../../parts/connections/status-tag.tsx';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<OwnConnection> = {
  Service: ({ name, tenant, project }) => <Titled title={name} note={`${tenant}/${project}`} />,
  'Used by': minor(({ servers }) => servers.join(', ') || 'No server'),
  'Sent only to': minor(({ hosts }) => hosts.join(', ')),
  State: ({ status }) => <ConnectionStatusTag status={status} />,
};

export function ConnectionsPanel() {
  const { api } = useSession();
  const disconnect = useAction({
    mutationFn: (id: string) => api.send('DELETE /v1/me/connections/:id', { id }),
  });
  return (
    <>
      <ProblemAlert problem={disconnect.error?.message} />
      <PagedTable
        title="Connections"
        aside="Your accounts elsewhere"
        columns={COLUMNS}
        pages={api.pages('GET /v1/me/connections')}
        empty="None. No server of yours uses one."
        actions={(connection) => (
          <>
            {connection.status !== 'connected' && (
              <ConnectButton connection={connection} next="/console/account" />
            )}
            {connection.status !== 'missing' && (
              <Button
                {...BUTTON_LOOKS.danger}
                aria-label={`Disconnect ${connection.name}`}
                disabled={disconnect.isPending}
                onClick={() => disconnect.mutate(connection.id)}
              >
                Disconnect
              </Button>
            )}
          </>
        )}
      />
    </>
  );
}
