import type { Server } from '@berth/contracts';
import { Alert } from '@mantine/core';
import { IconPlayerPauseFilled } from '@tabler/icons-react';
import { Tag } from '../display/cells.tsx';

export const ServerTags = ({ server }: { server: Server }) => (
  <>
    {server.paused && <Tag color="var(--amber)">Paused</Tag>}
    {server.auth === 'none' && <Tag>Public</Tag>}
  </>
);

export const PausedNotice = ({ server }: { server: Server }) =>
  server.paused && (
    <Alert color="yellow" p="sm" icon={<IconPlayerPauseFilled />}>
      An operator has paused {server.slug}. Its calls are refused until an operator resumes it.
    </Alert>
  );
