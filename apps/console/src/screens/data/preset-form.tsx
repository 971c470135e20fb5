import type { Table } from '@berth/contracts';
import { Radio, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';
import { PRESETS } from './presets.ts';

export function PresetForm({ table }: { table: Table }) {
  const { api } = useSession();
  const { id } = useProject();
  const form = useForm({ initialValues: { preset: table.preset } });
  return (
    <DialogForm
      form={form}
      action={({ preset }) =>
        api.send('PATCH /v1/projects/:pid/tables/:name', { pid: id, name: table.name, body: { preset } })
      }
      submit="Save"
    >
      <Radio.Group
        label="Preset"
        description="It opens all rows and columns."
        {...form.getInputProps('preset')}
      >
        <Stack gap="xs" mt="xs">
          {Object.entries(PRESETS).map(([preset, { label, meaning }]) => (
            <Radio key={preset} value={preset} label={label} description={`${meaning} (${preset})`} />
          ))}
        </Stack>
      </Radio.Group>
    </DialogForm>
  );
}
