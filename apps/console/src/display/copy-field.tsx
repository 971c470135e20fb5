import { TextInput } from '@mantine/core';
import { CopyIcon } from './copy-icon.tsx';

/** It can be selected too, since the browser allows no copying by script over plain HTTP. */
export function CopyField({ what, value, autoFocus }: { what: string; value: string; autoFocus?: boolean }) {
  return (
    <TextInput
      aria-label={what.charAt(0).toUpperCase() + what.slice(1)}
      readOnly
      autoFocus={autoFocus}
      value={value}
      onFocus={(event) => event.currentTarget.select()}
      rightSection={<CopyIcon what={what} value={value} />}
      styles={{
        input: {
          fontFamily: 'var(--mantine-font-family-monospace)',
          fontSize: '0.75rem',
          background: 'var(--sunken)',
          textOverflow: 'ellipsis',
        },
      }}
    />
  );
}
