import { Button, Code, EmptyState } from '@mantine/core';
import { IconServer2 } from '@tabler/icons-react';
import { Link } from 'react-router';
import { NotFound } from '../../display/dead-ends.tsx';
import { paths } from '../../display/paths.ts';
import { Sheet } from '../../display/sheet.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';

export function NoServers() {
  const { id, tenant } = useProject();
  const { me } = useSession();
  return (
    <Sheet>
      <EmptyState
        py={64}
        px="md"
        variant="light"
        icon={<IconServer2 />}
        title="No servers yet"
        description={
          <>
            Drop a folder or edit a starter here, or run <Code>berth deploy</Code>.
          </>
        }
      >
        {may(me, 'manage', tenant.id) && (
          <EmptyState.Actions>
            <Button component={Link} to={paths.deploy(id)}>
              Deploy your first server
            </Button>
          </EmptyState.Actions>
        )}
      </EmptyState>
    </Sheet>
  );
}

export const NoSuchServer = () => (
  <NotFound title="No such server">It has been deleted, or the address is mistyped.</NotFound>
);
