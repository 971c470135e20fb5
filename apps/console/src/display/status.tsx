import type { TraceStatus } from '@berth/contracts';
import { Loader } from '@mantine/core';
import { IconAlertTriangleFilled, IconBan, IconCircleCheck, IconProgress } from '@tabler/icons-react';
import { Tag } from './cells.tsx';

export const STATUSES = {
  ok: { label: 'OK', color: 'var(--green)', Icon: IconCircleCheck },
  error: { label: 'Error', color: 'var(--red)', Icon: IconAlertTriangleFilled },
  cancelled: { label: 'Cancelled', color: 'var(--dimmed)', Icon: IconBan },
} satisfies Record<TraceStatus, unknown>;

export function StatusIcon({ status, size = 16 }: { status: TraceStatus; size?: number }) {
  const { label, color, Icon } = STATUSES[status];
  return <Icon size={size} color={color} role="img" aria-label={label} style={{ flex: 'none' }} />;
}

export const RunningIcon = ({ size = 16 }: { size?: number }) => (
  <Loader size={size - 2} m={1} flex="none" color="var(--indigo)" role="img" aria-label="Running" />
);

export const StatusBadge = ({ status }: { status: TraceStatus }) => <StateBadge {...STATUSES[status]} />;

export const RUNNING = { label: 'Running', color: 'var(--indigo)', Icon: IconProgress };

export const StateBadge = ({ label, color, Icon }: typeof RUNNING) => (
  <Tag color={color} h={22} leftSection={<Icon size={13} aria-hidden />}>
    {label}
  </Tag>
);
