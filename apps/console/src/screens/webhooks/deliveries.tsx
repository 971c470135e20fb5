import type { Delivery } from '@berth/contracts';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { formatTime } from '../../display/format.ts';
import { Hint } from '../../display/text.tsx';
import type { Owner } from './owner.ts';

export const POLL_MS = 3000;

function lookOf({ status, error }: Delivery): [label: string, color: string] {
  if (status === 'pending') return error ? ['Retrying', 'var(--amber)'] : ['Waiting', 'var(--slate)'];
  return status === 'failed' ? ['Failed', 'var(--red)'] : ['Delivered', 'var(--indigo)'];
}

export function Outcome({ delivery }: { delivery: Delivery }) {
  const [label, color] = lookOf(delivery);
  return (
    <div>
      <Tag color={color} miw="max-content">
        {label}
      </Tag>
      {delivery.error && <Hint>{delivery.error}</Hint>}
    </div>
  );
}

function subjectOf({ data }: Delivery): string {
  const names = [data.project, data.server, data.function, data.tool, data.quota, data.action];
  return names.filter((name) => typeof name === 'string').join(' · ');
}

const COLUMNS: Columns<Delivery> = {
  Event: (delivery) => <Titled title={delivery.type} note={subjectOf(delivery)} />,
  Outcome: (delivery) => <Outcome delivery={delivery} />,
  Tries: minor(({ attempts }) => attempts),
  When: minor(({ created_at }) => <When at={created_at} format={formatTime} />),
};

export const Deliveries = ({ api, base, id }: Owner & { id: string }) => (
  <PagedTable
    name="Deliveries"
    columns={COLUMNS}
    pages={api.pages(`GET ${base}/:id/deliveries`, { id })}
    pollMs={POLL_MS}
    empty="It has had no event in the last seven days."
  />
);
