import type { Secret } from '@berth/contracts';
import { Alert, Group, Stack, Text, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { IconAlertTriangle } from '@tabler/icons-react';
import { WordsField } from '../../forms/fields.tsx';
import { cautionsFor } from './cautions.ts';
import classes from './secret-fields.module.css';
import { ValueField } from './value-field.tsx';

export const valuesOf = (secret: Partial<Secret> = {}) => ({
  name: secret.name ?? '',
  hosts: secret.hosts ?? [],
  header: secret.header ?? '',
  parameter: secret.parameter ?? '',
  note: secret.note ?? '',
  value: '',
  projects: secret.projects ?? [],
});

export type SecretValues = ReturnType<typeof valuesOf>;

export const bodyOf = ({ value, note, hosts, header, parameter }: SecretValues) => ({
  value: value || undefined,
  note,
  ...(hosts.length > 0
    ? { hosts, header: header.trim() || null, parameter: parameter.trim() || null }
    : { hosts: null }),
});

interface Props {
  form: UseFormReturnType<SecretValues>;
  existing: Secret | undefined;
  isShared?: boolean;
  /** An empty value then leaves the stored one as it is. */
  mayKeepValue?: boolean;
}

/** Where the value may go comes before the value, so that it is read first. */
export function SecretFields({ form, existing, isShared = false, mayKeepValue = false }: Props) {
  const { hosts } = form.values;
  const cautions = cautionsFor({ hosts, existing, isShared, keepsValue: mayKeepValue && !form.values.value });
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
      <ValueField
        mayBeEmpty={mayKeepValue}
        value={form.values.value}
        error={form.errors.value}
        onChange={(value) => form.setFieldValue('value', value)}
      />
      <TextInput
        label="Note"
        placeholder="What it is for"
        autoComplete="off"
        {...form.getInputProps('note')}
      />
    </>
  );
}
