import type { Connection } from '@berth/contracts';
import { NativeSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';

/** A token cannot sign in at a service, so someone sets its credential for it. */
export function TokenDialog({ connection: { name, tokens: holders } }: { connection: Connection }) {
  const { api } = useProject();
  const { data: tokens = [] } = api.useList('GET /v1/projects/:pid/tokens');
  const form = useForm({ initialValues: { token_id: '', value: '' } });
  const { token_id, value } = form.values;
  const holderOf = (id: string) => holders.find((holder) => holder.id === id);
  const removes = holderOf(token_id) !== undefined && value === '';
  const route = '/v1/projects/:pid/connections/:name/callers/:token_id';
  const options = tokens.map(({ id, name: label }) => {
    const holder = holderOf(id);
    return {
      value: id,
      label: holder ? `${label} (${holder.is_refused ? 'refused by the service' : 'has one'})` : label,
    };
  });
  return (
    <DialogForm
      form={form}
      action={async () => {
        await (removes
          ? api.send(`DELETE ${route}`, { name, token_id })
          : api.send(`PUT ${route}`, { name, token_id, body: { value } }));
      }}
      submit={removes ? 'Delete its credential' : 'Save credential'}
      isDangerous={removes}
    >
      <NativeSelect
        label="Token"
        required
        data={[{ value: '', label: 'Choose' }, ...options]}
        {...form.getInputProps('token_id')}
      />
      <TextInput
        label="Credential"
        description="A key or an access token of the service. It is not refreshed."
        type="password"
        autoComplete="off"
        {...form.getInputProps('value')}
      />
    </DialogForm>
  );
}
