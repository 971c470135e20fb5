import { Button, Group, Select, Stack, TextInput } from '@mantine/core';
import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { IconSearch, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { PlainButton } from '../../display/buttons.tsx';
import { formatDuration, formatTime } from '../../display/format.ts';
import { Segments } from '../../display/segments.tsx';
import { STATUSES } from '../../display/status.tsx';
import { Choice } from '../../forms/choice.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import {
  FILTER_LABELS,
  FILTER_NAMES,
  type FilterName,
  isFiltered,
  NO_FILTERS,
  PERIODS,
} from '../../parts/traces/filters.ts';
import { type FilterProps, MoreFilters } from './more-filters.tsx';

const TYPING_MS = 300;
const IN_THE_BAR = new Set<FilterName>(['text', 'server', 'tool', 'status', 'last']);

const OUTCOMES = [
  { value: 'all', label: 'All' },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({ value, label })),
];

function shownValue(name: FilterName, value: string): string {
  if (name === 'min_ms' && Number(value) >= 0) return formatDuration(Number(value));
  const isTime = (name === 'since' || name === 'until') && !Number.isNaN(Date.parse(value));
  return isTime ? formatTime(value) : value;
}

function SearchField({ value, onChange }: { value: string; onChange: (text: string | undefined) => void }) {
  // The URL trails the keys, so what is being typed wins until the field is left.
  const [draft, setDraft] = useState<string>();
  const send = useDebouncedCallback((text: string) => onChange(text.trim() || undefined), TYPING_MS);
  // Back and Forward change the URL without taking the focus.
  useWindowEvent('popstate', () => {
    send.cancel();
    setDraft(undefined);
  });
  return (
    <TextInput
      type="search"
      aria-label="Search"
      placeholder="Search names and payloads"
      size="xs"
      flex="3 1 14rem"
      maxLength={200}
      leftSection={<IconSearch size={14} />}
      value={draft ?? value}
      onChange={({ currentTarget }) => {
        setDraft(currentTarget.value);
        send(currentTarget.value);
      }}
      onBlur={() => {
        send.flush();
        setDraft(undefined);
      }}
    />
  );
}

export function FilterBar({ filters, entries, onChange }: FilterProps) {
  const { data: servers = [] } = useServers();
  const tools = servers
    .filter(({ slug }) => slug === (filters.server ?? slug))
    .flatMap((server) => server.tools);
  const others = FILTER_NAMES.filter((name) => filters[name] && !IN_THE_BAR.has(name));
  return (
    <Stack role="search" aria-label="Filters" gap="xs">
      <Group gap="xs">
        <SearchField value={filters.text ?? ''} onChange={(text) => onChange({ text })} />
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
        <Select
          aria-label="Time"
          placeholder="Any time"
          size="xs"
          flex="1 1 7.5rem"
          maw={{ xs: 160 }}
          clearable
          clearButtonProps={{ 'aria-label': 'Show any time' }}
          comboboxProps={{ shadow: 'md' }}
          data={PERIODS}
          value={filters.last ?? null}
          onChange={(last) => onChange({ last: last ?? undefined, since: undefined, until: undefined })}
        />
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
      {others.length > 0 && (
        <Group gap={6}>
          {others.map((name) => {
            const text = `${FILTER_LABELS[name]}: ${shownValue(name, filters[name] ?? '')}`;
            return (
              <Button
                key={name}
                variant="light"
                size="compact-xs"
                radius="xl"
                px="xs"
                maw="min(100%, 24rem)"
                aria-label={`Remove the filter ${text}`}
                rightSection={<IconX size={12} />}
                onClick={() => onChange({ [name]: undefined })}
              >
                {text}
              </Button>
            );
          })}
        </Group>
      )}
    </Stack>
  );
}
