import { ActionIcon, Text, Tooltip } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';

export function CopyIcon({ what, value }: { what: string; value: string }) {
  const { copy, copied, error } = useClipboard();
  const label = `Copy ${what}`;
  const outcome = error ? 'The browser refused. Copying needs HTTPS or localhost.' : copied && 'Copied';
  return (
    <Tooltip label={outcome || label} fz="xs" events={{ hover: true, focus: true, touch: false }}>
      <ActionIcon
        variant="subtle"
        color={copied ? 'teal' : 'gray'}
        size="sm"
        aria-label={label}
        onClick={() => copy(value)}
      >
        {copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
      </ActionIcon>
    </Tooltip>
  );
}

export const CopyableId = ({ what, id }: { what: string; id: string }) => (
  <>
    <Text span size="xs" ff="monospace">
      {id}
    </Text>
    <CopyIcon what={what} value={id} />
  </>
);
