import type { Secret } from '@berth/contracts';
import { Alert, Checkbox, Group, Stack, Text, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState } from 'react';
import { WordsField } from '../../forms/fields.tsx';
import { cautionsFor } from './cautions.ts';
import classes from './secret-fields.module.css';

export interface SecretValues {
  name: string;
  hosts: string[];
  header: string;
  parameter: string;
  note: string;
  value: string;
  projects: string[];
}

export const valuesOf = (secret: Partial<Secret> = {}): SecretValues => ({
  name: secret.name ?? '',
  hosts: secret.hosts ?? [],
  header: secret.header ?? '',
  parameter: secret.parameter ?? '',
  note: secret.note ?? '',
  value: '',
  projects: secret.projects ?? [],
});

export const bodyOf = ({ value, note, hosts, header, parameter }: SecretValues) => ({
  value,
  note,
  ...(hosts.length > 0
    ? { hosts, header: header.trim() || null, parameter: parameter.trim() || null }
    : { hosts: null }),
});

/** A spelling checker or a password manager would take the value elsewhere. */
const PRIVATE = { autoComplete: 'off', spellCheck: false, 'data-1p-ignore': true, 'data-lpignore': true };

interface Props {
  form: UseFormReturnType<SecretValues>;
  namesake: Secret | undefined;
  isShared?: boolean;
}

function ValueField({ form }: Pick<Props, 'form'>) {
  const [hasLines, setHasLines] = useState(false);
  const field = {
    label: 'Value',
    description: 'Nobody can read it back here, or through the API.',
    required: true,
    withAsterisk: false,
    ...PRIVATE,
    ...form.getInputProps('value'),
  };
  return (
    <Stack gap={6}>
      {hasLines ? <Textarea rows={4} {...field} /> : <TextInput type="password" {...field} />}
      <Checkbox
        size="xs"
        label="It has several lines (shown as you type)"
        checked={hasLines}
        onChange={() => setHasLines(!hasLines)}
      />
    </Stack>
  );
}

/** Where the value may go comes before the value, so that it is read first. */
export function SecretFields({ form, namesake, isShared = false }: Props) {
  const { hosts } = form.values;
  const cautions = cautionsFor({ hosts, namesake, isShared });
  return (
    <>
      <WordsField
        label="Sealed to these hosts"
        description="Code sees only a placeholder. Berth puts the value in on the way to these hosts, and to no other. Keep only those that you trust with it."
        placeholder={hosts.length > 0 ? undefined : 'Such as api.example.com'}
        classNames={{ pill: classes.host }}
        {...form.getInputProps('hosts')}
      />
      {hosts.length > 0 && (
        <Group grow align="flex-start" gap="xs">
          <TextInput
            label="In the header"
            placeholder={form.values.parameter ? undefined : 'authorization'}
            {...form.getInputProps('header')}
          />
          <TextInput label="Or the query parameter" {...form.getInputProps('parameter')} />
        </Group>
      )}
      {cautions.length > 0 && (
        <Alert role="status" color="yellow" p="sm" icon={<IconAlertTriangle />}>
          <Stack gap={4} style={{ overflowWrap: 'anywhere' }}>
            {cautions.map((caution) => (
              <Text key={caution} size="sm">
                {caution}
              </Text>
            ))}
          </Stack>
        </Alert>
      )}
      <ValueField form={form} />
      <TextInput
        label="Note"
        placeholder="What it is for"
        autoComplete="off"
        {...form.getInputProps('note')}
      />
    </>
  );
}
