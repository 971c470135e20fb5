import type { AuditFilter } from '@berth/contracts';
import { Button, Group, NativeSelect, TextInput, type TextInputProps } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useEffect, useEffectEvent } from 'react';
import { useSearchParams } from 'react-router';
import { PlainButton } from '../../display/buttons.tsx';
import { DOORS } from './filters.ts';

type Name = keyof AuditFilter;

const DOOR_OPTIONS = [
  { value: '', label: 'Any' },
  ...Object.entries(DOORS).map(([value, label]) => ({ value, label })),
];
/** These are set by following a link, so they take up room only while they are in use. */
const SET_BY_LINKS = [
  ['address', 'Address'],
  ['project_id', 'Project id'],
  ['trace_id', 'Trace id'],
] as const;

const fieldsOf = (filters: AuditFilter) =>
  Object.fromEntries((Object.keys(filters) as Name[]).map((name) => [name, filters[name] ?? '']));

export function AuditFilterBar({ filters }: { filters: AuditFilter }) {
  const [params, setParams] = useSearchParams();
  const form = useForm({ initialValues: fieldsOf(filters) });
  const followUrl = useEffectEvent(() => form.setValues(fieldsOf(filters)));
  useEffect(() => followUrl(), [params]);

  const apply = form.onSubmit((fields) =>
    setParams(Object.entries(fields).filter(([, value]) => value.trim())),
  );
  const field = (name: Name, label: string, more?: TextInputProps) => (
    <TextInput key={name} label={label} size="xs" flex="1 1 9rem" {...more} {...form.getInputProps(name)} />
  );
  return (
    <form role="search" aria-label="Filters" onSubmit={apply}>
      <Group gap="xs" align="flex-end">
        {field('action', 'Action', { placeholder: 'token, or token.create' })}
        {field('actor', 'Actor', { placeholder: 'Email or token name' })}
        {field('target', 'Target', { placeholder: 'Email, name or server:weather' })}
        {SET_BY_LINKS.map(([name, label]) => filters[name] && field(name, label))}
        <NativeSelect
          label="Door"
          size="xs"
          flex="1 1 6rem"
          data={DOOR_OPTIONS}
          {...form.getInputProps('door')}
        />
        {field('since', 'From (UTC)', { type: filters.since?.includes('T') ? 'text' : 'date' })}
        {field('until', 'Before (UTC)', { type: filters.until?.includes('T') ? 'text' : 'date' })}
        <PlainButton type="submit">Filter</PlainButton>
        {Object.values(filters).some(Boolean) && (
          <Button size="xs" variant="subtle" color="gray" onClick={() => setParams({})}>
            Clear
          </Button>
        )}
      </Group>
    </form>
  );
}
