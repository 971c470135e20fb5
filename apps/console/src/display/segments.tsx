import { SegmentedControl } from '@mantine/core';

interface Props<Value extends string> {
  label: string;
  options: { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <SegmentedControl
      aria-label={label}
      size="xs"
      maw="100%"
      styles={{ root: { overflowX: 'auto' }, label: { paddingInline: '0.625rem' } }}
      bg="light-dark(var(--faint-line), var(--mantine-color-body))"
      withItemsBorders={false}
      data={options}
      value={value}
      onChange={onChange}
    />
  );
}
