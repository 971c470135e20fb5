import { Button, Group } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { formatDuration, formatTime } from '../../display/format.ts';
import { FilterSelect } from '../../forms/choice.tsx';
import { FILTER_LABELS, type FilterChanges, type FilterName, PERIODS } from './filters.ts';

interface Props {
  filters: FilterChanges;
  onChange: (changes: FilterChanges) => void;
}

export const PeriodChoice = ({ filters, onChange }: Props) => (
  <FilterSelect
    aria-label="Time"
    placeholder="Any time"
    clearButtonProps={{ 'aria-label': 'Show any time' }}
    comboboxProps={{ shadow: 'md' }}
    data={PERIODS}
    value={filters.last ?? null}
    onChange={(last) => onChange({ last: last ?? undefined, since: undefined, until: undefined })}
  />
);

function shownValue(name: FilterName, value: string): string {
  if (name === 'min_ms' && Number(value) >= 0) return formatDuration(Number(value));
  const isTime = (name === 'since' || name === 'until') && !Number.isNaN(Date.parse(value));
  return isTime ? formatTime(value) : value;
}

/** Shows those of the named filters that are set. They have no field in the bar. */
export function FilterChips({ names, filters, onChange }: Props & { names: FilterName[] }) {
  const set = names.filter((name) => filters[name]);
  if (set.length === 0) return null;
  return (
    <Group gap={6}>
      {set.map((name) => {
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
  );
}
