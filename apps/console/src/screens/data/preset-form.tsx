import type { Table } from '@berth/contracts';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { PRESETS } from './presets.ts';

const CHOICES = Object.fromEntries(
  Object.entries(PRESETS).map(([preset, { label, meaning }]) => [
    preset,
    { label, meaning: `${meaning} (${preset})` },
  ]),
);

export function PresetForm({ table }: { table: Table }) {
  const { api } = useProject();
  const form = useForm({ initialValues: { preset: table.preset } });
  return (
    <DialogForm
      form={form}
      action={({ preset }) =>
        api.send('PATCH /v1/projects/:pid/tables/:name', { name: table.name, body: { preset } })
      }
      submit="Save"
    >
      <RadioField
        label="Preset"
        description="It opens all rows and columns."
        choices={CHOICES}
        {...form.getInputProps('preset')}
      />
    </DialogForm>
  );
}
