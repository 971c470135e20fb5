import type { ConnectionStatus } from '@berth/contracts';
import { Tag } from '../../display/cells.tsx';

const LOOKS: Record<ConnectionStatus, [label: string, color: string]> = {
  connected: ['Connected', 'var(--indigo)'],
  missing: ['Not connected', 'var(--slate)'],
  expired: ['Connect again', 'var(--red)'],
  unconfirmed: ['Needs your agreement', 'var(--amber)'],
};

export function ConnectionStatusTag({ status }: { status: ConnectionStatus }) {
  const [label, color] = LOOKS[status];
  return <Tag color={color}>{label}</Tag>;
}
