import { SegmentedControl, type SegmentedControlProps } from '@mantine/core';

export const Segments = <Value extends string>({
  label,
  ...props
}: SegmentedControlProps<Value> & { label: string }) => (
  <SegmentedControl
    aria-label={label}
    size="xs"
    maw="100%"
    styles={{ root: { flexWrap: 'wrap' }, label: { paddingInline: '0.625rem' } }}
    bg="light-dark(var(--faint-line), var(--mantine-color-body))"
    withItemsBorders={false}
    {...props}
  />
);
