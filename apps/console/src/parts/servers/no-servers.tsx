import { Button, Code } from '@mantine/core';
import { IconServer2 } from '@tabler/icons-react';
import { Link } from 'react-router';
import { Empty } from '../../display/empty.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { useProject } from '../../session/project-scope.tsx';

export function NoServers() {
  const { paths, may } = useProject();
  const deploy = may('manage') && (
    <Button component={Link} to={paths.deploy}>
      Deploy your first server
    </Button>
  );
  return (
    <Sheet>
      <Empty icon={<IconServer2 />} title="No servers yet" action={deploy}>
        Paste a client’s configuration, drop a folder or edit a starter here, or run <Code>berth deploy</Code>
        .
      </Empty>
    </Sheet>
  );
}

export const NoSuchServer = () => (
  <NotFound title="No such server">It has been deleted, or the address is mistyped.</NotFound>
);
