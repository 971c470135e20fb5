import type { Server } from '@berth/contracts';
import { Tag } from '../../display/cells.tsx';
import { Notice } from '../../display/notice.tsx';

export const ServerTags = ({ server }: { server: Server }) => (
  <>
    {server.paused && <Tag color="var(--amber)">Paused</Tag>}
    {server.auth === 'none' && <Tag>Public</Tag>}
  </>
);

export const PausedNotice = ({ server }: { server: Server }) =>
  server.paused && (
    <Notice tone="warning">
      An operator has paused {server.slug}. New calls are refused until an operator resumes it.
    </Notice>
  );
