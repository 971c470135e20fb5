import type { Version } from '@berth/contracts';
import { Select, type SelectProps } from '@mantine/core';

interface Props extends Pick<SelectProps, 'label' | 'aria-label' | 'size' | 'w' | 'disabled'> {
  versions: Version[];
  value: number;
  onChange: (version: number) => void;
}

export function VersionSelect({ versions, value, onChange, ...props }: Props) {
  return (
    <Select
      {...props}
      allowDeselect={false}
      data={versions.map(({ version, live }) => ({
        value: String(version),
        label: `Version ${version}${live ? ' (live)' : ''}`,
      }))}
      value={String(value)}
      onChange={(chosen) => onChange(Number(chosen))}
    />
  );
}
