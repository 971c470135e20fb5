import { Select } from '@mantine/core';

/** In a bar of filters, where no choice means all. */
export const FilterSelect = Select.withProps({
  size: 'xs',
  flex: '1 1 7.5rem',
  maw: { xs: 160 },
  clearable: true,
});

interface Props {
  label: string;
  value: string | undefined;
  options: (string | null)[];
  onChange: (value: string | undefined) => void;
}

/** One of several names, or all of them. */
export function Choice({ label, value, options, onChange }: Props) {
  const name = label.toLowerCase();
  return (
    <FilterSelect
      aria-label={label}
      placeholder={`All ${name}s`}
      searchable
      clearButtonProps={{ 'aria-label': `Show all ${name}s` }}
      comboboxProps={{ shadow: 'md', width: 220, position: 'bottom-start' }}
      nothingFoundMessage={`No such ${name}`}
      data={[...new Set([...options, value])].filter((option): option is string => Boolean(option)).sort()}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
    />
  );
}
