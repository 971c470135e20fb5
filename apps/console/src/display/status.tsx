import type { TraceStatus } from '@berth/contracts';
import { Badge, Loader } from '@mantine/core';
import { IconAlertTriangleFilled, IconBan, IconCircleCheck, IconProgress } from '@tabler/icons-react';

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

export function StateBadge({ label, color, Icon }: typeof RUNNING) {
  return (
    <Badge
      c={`color-mix(in srgb, ${color} 80%, var(--mantine-color-bright))`}
      bg={`color-mix(in srgb, ${color} 10%, transparent)`}
      h={22}
      fz="xs"
      leftSection={<Icon size={13} aria-hidden />}
    >
      {label}
    </Badge>
  );
}
