import type { Policy, ServerAccess } from '@berth/contracts';
import { Checkbox, MultiSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';

const OPEN_TO = {
  all: {
    label: 'Everyone who reaches it',
    meaning: 'By their role, their token or the server’s being public.',
  },
  some: { label: 'Only these', meaning: 'Owners and developers too must be among them.' },
};

export function PolicyForm({ slug, policy, access }: { slug: string; policy: Policy; access: ServerAccess }) {
  const { api } = useProject();
  const { groups = [], people = [], tokens = [] } = policy.allow ?? {};
  const form = useForm({
    initialValues: {
      openTo: policy.allow ? 'some' : 'all',
      groups,
      people,
      tokens,
      isIndirect: policy.direct === false,
    },
  });
  /** Those who are named, and do not reach the project now, stay until someone takes them out. */
  function options(kind: string, named: string[]) {
    const known = access.users
      .filter((user) => user.kind === kind)
      .map(({ id, name }) => [id, name] as const);
    const labels = new Map([...named.map((id) => [id, id] as const), ...known]);
    return Array.from(labels, ([value, label]) => ({ value, label }));
  }
  const save = ({ openTo, isIndirect, ...allow }: typeof form.values) =>
    api.send('PUT /v1/projects/:pid/servers/:slug/policy', {
      slug,
      body: {
        ...policy,
        allow: openTo === 'some' ? allow : undefined,
        direct: isIndirect ? false : undefined,
      },
    });
  return (
    <DialogForm form={form} action={save} submit="Save policy">
      <RadioField label="Open to" choices={OPEN_TO} {...form.getInputProps('openTo')} />
      {form.values.openTo === 'some' && (
        <>
          <MultiSelect
            label="Groups"
            searchable
            data={access.groups}
            nothingFoundMessage="None. An owner makes them under Groups."
            {...form.getInputProps('groups')}
          />
          <MultiSelect
            label="People"
            searchable
            limit={50}
            data={options('person', people)}
            {...form.getInputProps('people')}
          />
          <MultiSelect
            label="Tokens"
            searchable
            limit={50}
            data={options('token', tokens)}
            {...form.getInputProps('tokens')}
          />
        </>
      )}
      <Checkbox
        label="Only through a composed server"
        description="Its own URL and the inspector are refused."
        {...form.getInputProps('isIndirect', { type: 'checkbox' })}
      />
    </DialogForm>
  );
}
