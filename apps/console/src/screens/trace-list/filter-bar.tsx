import { Group, Stack } from '@mantine/core';
import { PlainButton } from '../../display/buttons.tsx';
import { Segments } from '../../display/segments.tsx';
import { STATUSES } from '../../display/status.tsx';
import { Choice } from '../../forms/choice.tsx';
import { SearchField } from '../../forms/search-field.tsx';
import { useServers, useToolNames } from '../../parts/servers/use-server.ts';
import { FILTER_NAMES, type FilterName, isFiltered, NO_FILTERS } from '../../parts/traces/filters.ts';
import { FilterChips, PeriodChoice } from '../../parts/traces/filter-fields.tsx';
import { type FilterProps, MoreFilters } from './more-filters.tsx';

const IN_THE_BAR = new Set<FilterName>(['text', 'server', 'tool', 'status', 'last']);

const OUTCOMES = [
  { value: 'all', label: 'All' },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({ value, label })),
];

export function FilterBar({ filters, entries, onChange }: FilterProps) {
  const { data: servers = [] } = useServers();
  const tools = useToolNames(filters.server);
  return (
    <Stack role="search" aria-label="Filters" gap="xs">
      <Group gap="xs">
        <SearchField
          placeholder="Search names and payloads"
          value={filters.text ?? ''}
          onChange={(text) => onChange({ text })}
        />
        <Choice
          label="Server"
          value={filters.server}
          options={[...servers.map(({ slug }) => slug), ...entries.map(({ server }) => server)]}
          onChange={(server) => onChange({ server })}
        />
        <Choice
          label="Tool"
          value={filters.tool}
          options={[...tools, ...entries.map(({ tool }) => tool)]}
          onChange={(tool) => onChange({ tool })}
        />
        <PeriodChoice filters={filters} onChange={onChange} />
        <Segments
          label="Outcome"
          data={OUTCOMES}
          value={filters.status ?? 'all'}
          onChange={(status) => onChange({ status: status === 'all' ? undefined : status })}
        />
        <MoreFilters filters={filters} entries={entries} onChange={onChange} />
        <PlainButton
          disabled={!isFiltered(filters)}
          visibleFrom={isFiltered(filters) ? undefined : 'sm'}
          onClick={() => onChange(NO_FILTERS)}
        >
          Clear
        </PlainButton>
      </Group>
      <FilterChips
        names={FILTER_NAMES.filter((name) => !IN_THE_BAR.has(name))}
        filters={filters}
        onChange={onChange}
      />
    </Stack>
  );
}
