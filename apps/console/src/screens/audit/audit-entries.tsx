import type { AuditEntry, AuditFilter } from '@berth/contracts';
import { Group, Text } from '@mantine/core';
import { useSearchParams } from 'react-router';
import { textOf } from '../../api/json.ts';
import { Tag, When } from '../../display/cells.tsx';
import { JsonBlock } from '../../display/code-block.tsx';
import { type Columns, minor } from '../../display/data-table.tsx';
import { Facts } from '../../display/facts.tsx';
import { formatExactTime, formatTime } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { projectPaths } from '../../display/paths.ts';
import { withChanges } from '../../display/use-url-query.ts';
import { DOORS } from './filters.ts';

interface FilterLinkProps {
  by: keyof AuditFilter;
  value: string;
  children?: string;
}

/** Narrows the list to the entries that share a value. */
function FilterLink({ by, value, children = value }: FilterLinkProps) {
  const [params] = useSearchParams();
  return (
    <TextLink to={{ search: withChanges(params, { [by]: value }).toString() }} c="inherit">
      <bdi>{children}</bdi>
    </TextLink>
  );
}

function Action({ entry: { action, count } }: { entry: AuditEntry }) {
  return (
    <Group
      gap={8}
      fw={550}
      c={action.endsWith('.refuse') ? 'var(--red)' : undefined}
      style={{ whiteSpace: 'nowrap' }}
    >
      <FilterLink by="action" value={action} />
      {count > 1 && <Tag color="var(--red)">{`${count.toLocaleString()} times`}</Tag>}
    </Group>
  );
}

/** A target's id says little, and most entries also record a name. */
function Target({ entry: { target, details } }: { entry: AuditEntry }) {
  const name = [details.email, details.name].find((value) => typeof value === 'string');
  return (
    <>
      {target !== 'person:unknown' && <FilterLink by="target" value={target} />}{' '}
      <Text span inherit c="dimmed">
        {name && <FilterLink by="target" value={name} />} {textOf(details.reason)}
      </Text>
    </>
  );
}

export const entryColumns = (tenant: Columns<AuditEntry>[string]): Columns<AuditEntry> => ({
  When: minor(({ created_at }) => <When at={created_at} format={formatTime} />),
  Tenant: tenant,
  Action: (entry) => <Action entry={entry} />,
  Actor: ({ actor, actor_name }) => (
    <FilterLink by="actor" value={actor}>
      {actor_name}
    </FilterLink>
  ),
  Target: minor((entry) => <Target entry={entry} />),
  Door: minor(({ door }) => door && DOORS[door]),
  Address: minor(({ address }) => address && <FilterLink by="address" value={address} />),
});

export function EntryDetails({ entry }: { entry: AuditEntry }) {
  const { created_at, actor, actor_name, target, door, address, project_id, trace_id, details } = entry;
  return (
    <Facts
      facts={{
        When: formatExactTime(created_at),
        Actor: (
          <>
            <bdi>{actor_name}</bdi> ({actor})
          </>
        ),
        Target: target,
        Door: door && DOORS[door],
        Address: address,
        Project: project_id && <TextLink to={projectPaths(project_id).traces}>{project_id}</TextLink>,
        'Trace id': trace_id,
        Details: Object.keys(details).length > 0 && <JsonBlock json={JSON.stringify(details, null, 2)} />,
      }}
    />
  );
}
