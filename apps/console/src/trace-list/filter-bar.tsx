import type { Trace } from '@berth/contracts';
import { Button, Group, SegmentedControl, Select } from '@mantine/core';
import { STATUSES } from '../display/status.tsx';
import { useServers } from '../servers/use-servers.ts';
import { isFiltered, KINDS, NO_FILTERS, type TraceFilters } from './filters.ts';

const METHODS = [
  'tools/call',
  'tools/list',
  'resources/read',
  'resources/list',
  'resources/templates/list',
  'prompts/get',
  'prompts/list',
  'completion/complete',
  'initialize',
  'server/discover',
];

const OUTCOMES = [
  { value: 'all', label: 'All' },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({ value, label })),
];

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: string[];
  onChange: (value: string | undefined) => void;
}

function Choice({ label, value, options, onChange }: ChoiceProps) {
  const name = label.toLowerCase();
  return (
    <Select
      aria-label={label}
      placeholder={`All ${name}s`}
      flex="1 1 9rem"
      maw={{ xs: 210 }}
      searchable
      clearable
      clearButtonProps={{ 'aria-label': `Show all ${name}s` }}
      comboboxProps={{ shadow: 'md' }}
      nothingFoundMessage={`No such ${name}`}
      data={[...new Set([...options, value ?? ''])].filter(Boolean)}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
    />
  );
}

interface Props {
  filters: TraceFilters;
  /** They may name a server that is gone, or a method of a server's own. */
  traces: Trace[];
  onChange: (changes: Partial<Record<keyof TraceFilters, string>>) => void;
}

export function FilterBar({ filters, traces, onChange }: Props) {
  const { data: servers = [] } = useServers();
  return (
    <Group role="search" aria-label="Filters" gap="xs">
      <Select
        aria-label="Kind"
        placeholder="All calls"
        w={130}
        clearable
        clearButtonProps={{ 'aria-label': 'Show all calls' }}
        comboboxProps={{ shadow: 'md' }}
        data={KINDS}
        value={filters.kind ?? null}
        onChange={(kind) => onChange({ kind: kind ?? undefined })}
      />
      <Choice
        label="Server"
        value={filters.server}
        options={[...servers.map(({ slug }) => slug), ...traces.map(({ server }) => server)].sort()}
        onChange={(server) => onChange({ server })}
      />
      <Choice
        label="Method"
        value={filters.method}
        options={[...METHODS, ...traces.map(({ method }) => method).sort()]}
        onChange={(method) => onChange({ method })}
      />
      <SegmentedControl
        aria-label="Status"
        bg="light-dark(var(--faint-line), var(--mantine-color-body))"
        withItemsBorders={false}
        data={OUTCOMES}
        value={filters.status ?? 'all'}
        onChange={(status) => onChange({ status: status === 'all' ? undefined : status })}
      />
      {isFiltered(filters) && (
        <Button variant="subtle" color="gray" px="xs" fw={500} onClick={() => onChange(NO_FILTERS)}>
          Clear
        </Button>
      )}
    </Group>
  );
}
