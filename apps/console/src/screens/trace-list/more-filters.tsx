import type { Entry } from '@berth/contracts';
import {
  Autocomplete,
  Button,
  NativeSelect,
  Popover,
  SimpleGrid,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { PlainButton } from '../../display/buttons.tsx';
import { type EntryFilters, type FilterChanges, TAGS } from '../../parts/traces/filters.ts';

export interface FilterProps {
  filters: EntryFilters;
  /** They may name a server that is gone, or a function. */
  entries: Entry[];
  onChange: (changes: FilterChanges) => void;
}

const MOMENT = { type: 'datetime-local', step: 1, max: '9999-01-01T00:00' };

/** As a `datetime-local` field holds it. */
function localTime(timestamp = ''): string {
  const date = new Date(timestamp);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

const timestampOf = (local: string) => (local ? new Date(local).toISOString() : undefined);

function Fields({ filters, entries, onChange }: FilterProps) {
  const { caller = '', session = '', method = '', version = '', min_ms = '', tag = '' } = filters;
  const form = useForm({
    initialValues: {
      caller,
      session,
      method,
      version,
      min_ms,
      tag,
      since: localTime(filters.since),
      until: localTime(filters.until),
    },
  });
  const apply = form.onSubmit(({ since, until, ...texts }) =>
    onChange({
      ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text.trim() || undefined])),
      since: timestampOf(since),
      until: timestampOf(until),
      last: since || until ? undefined : filters.last,
    }),
  );
  const suggesting = (name: 'caller' | 'session' | 'method') => ({
    size: 'xs',
    data: [...new Set(entries.flatMap((entry) => entry[name] || []))],
    comboboxProps: { withinPortal: false },
    limit: 6,
    openOnFocus: false,
    ...form.getInputProps(name),
  });
  const field = (name: keyof typeof form.values, label: string, kind: TextInputProps) => (
    <TextInput size="xs" label={label} {...kind} {...form.getInputProps(name)} />
  );
  return (
    <form onSubmit={apply}>
      <SimpleGrid cols={2} spacing="xs">
        <Autocomplete label="Caller" {...suggesting('caller')} />
        <Autocomplete label="Session" {...suggesting('session')} />
        <Autocomplete label={filters.type === 'log' ? 'Level' : 'Method'} {...suggesting('method')} />
        {field('version', 'Version', { type: 'number', min: 0 })}
        {field('min_ms', 'At least, in ms', { type: 'number', min: 0, step: 'any' })}
        <NativeSelect
          size="xs"
          label="Tag"
          data={[{ value: '', label: 'Any' }, ...Object.keys(TAGS)]}
          {...form.getInputProps('tag')}
        />
        {field('since', 'From', MOMENT)}
        {field('until', 'Until', MOMENT)}
      </SimpleGrid>
      <Button type="submit" size="xs" fullWidth mt="sm">
        Apply
      </Button>
    </form>
  );
}

export function MoreFilters({ onChange, ...props }: FilterProps) {
  const [isOpen, { toggle, close }] = useDisclosure();
  return (
    <Popover opened={isOpen} onDismiss={close} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <PlainButton leftSection={<IconAdjustmentsHorizontal size={14} />} onClick={toggle}>
          More
        </PlainButton>
      </Popover.Target>
      <Popover.Dropdown w="min(27rem, 100vw - 1rem)">
        <Fields
          {...props}
          onChange={(changes) => {
            close();
            onChange(changes);
          }}
        />
      </Popover.Dropdown>
    </Popover>
  );
}
