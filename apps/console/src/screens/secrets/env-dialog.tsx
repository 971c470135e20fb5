import type { Secret } from '@berth/contracts';
import { parseEnvFile } from '@berth/ui-shared/env-file';
import { Alert, Code, Group, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { hasCode, ignoreLostReply, UNKNOWN } from '../../api/errors.ts';
import { Tag } from '../../display/cells.tsx';
import { countOf } from '../../display/format.ts';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { FileTextField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { planImport } from './env-import.ts';

export function EnvDialog({ secrets }: { secrets: Secret[] }) {
  const { api } = useProject();
  const form = useForm({ initialValues: { text: '' } });
  const { vars, warnings } = parseEnvFile(form.values.text);
  const { changes, skipped } = planImport(vars, secrets);
  const notes = [...warnings, ...skipped];

  async function save() {
    for (const [index, { name, body }] of changes.entries()) {
      await api
        .send('PUT /v1/projects/:pid/secrets/:name', { name, body })
        .catch(ignoreLostReply)
        .catch((error: Error) => {
          const fate = hasCode(error, UNKNOWN) ? '' : ' was not saved';
          throw new Error(
            `${name}${fate}: ${error.message}\n${countOf(index, 'secret')} before it had been saved.`,
          );
        });
    }
  }
  return (
    <DialogForm
      form={form}
      action={save}
      submit={`Save ${countOf(changes.length, 'secret')}`}
      isDisabled={changes.length === 0}
    >
      <FileTextField
        label="Contents"
        description="NAME=value on each line. Once saved, a value is never shown again. Names that start with BERTH_ are left out."
        rows={7}
        wrap="off"
        data-autofocus
        {...form.getInputProps('text')}
      />
      {changes.length > 0 && (
        <Stack component="ul" aria-label="Secrets to save" gap={4} m={0} p={0}>
          {changes.map(({ name, effect, body }) => (
            <Group key={name} component="li" justify="space-between" gap="xs">
              <Code style={{ overflowWrap: 'anywhere' }}>{name}</Code>
              <Tag
                color={body.hosts ? 'var(--indigo)' : 'var(--amber)'}
              >{`${effect}, ${body.hosts ? 'still sealed' : 'not sealed'}`}</Tag>
            </Group>
          ))}
        </Stack>
      )}
      {notes.length > 0 && (
        <Alert role="status" color="yellow" p="sm">
          {notes.map((note) => (
            <Text key={note} size="xs" style={{ overflowWrap: 'anywhere' }}>
              {note}
            </Text>
          ))}
        </Alert>
      )}
    </DialogForm>
  );
}
