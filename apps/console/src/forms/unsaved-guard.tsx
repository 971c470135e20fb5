import { Button, Group, Modal, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useBlocker } from 'react-router';

/** Edits live only in the page, so leaving it is confirmed while there are any. */
export function UnsavedGuard({ hasEdits, keptBy = 'deployed' }: { hasEdits: boolean; keptBy?: string }) {
  const { state, proceed, reset } = useBlocker(hasEdits);
  useWindowEvent('beforeunload', (event) => hasEdits && event.preventDefault());
  return (
    <Modal
      opened={state === 'blocked'}
      onClose={() => reset?.()}
      title="Discard your edits?"
      withCloseButton={false}
      styles={{ title: { fontWeight: 620 } }}
    >
      <Text size="sm">They have not been {keptBy}, and are kept nowhere else.</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={reset}>
          Keep editing
        </Button>
        <Button color="red.9" onClick={proceed}>
          Discard
        </Button>
      </Group>
    </Modal>
  );
}
