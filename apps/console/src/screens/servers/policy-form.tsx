import type { Policy, ServerAccess } from '@berth/contracts';
import { Checkbox } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { AudienceFields } from './audience-fields.tsx';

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
  // The policy may be read again while the dialog is open.
  const [from] = useState(policy);
  const { openTo, isIndirect, ...allow } = form.values;
  const save = () =>
    api.send('PATCH /v1/projects/:pid/servers/:slug/policy', {
      slug,
      body: {
        from,
        to: { ...from, allow: openTo === 'some' ? allow : undefined, direct: isIndirect ? false : undefined },
      },
    });
  return (
    <DialogForm form={form} action={save} submit="Save policy">
      <RadioField label="Open to" choices={OPEN_TO} {...form.getInputProps('openTo')} />
      {openTo === 'some' && (
        <AudienceFields access={access} value={allow} errors={form.errors} onChange={form.setValues} />
      )}
      <Checkbox
        label="Only through a composed server"
        description="Its own URL and the inspector are refused."
        {...form.getInputProps('isIndirect', { type: 'checkbox' })}
      />
    </DialogForm>
  );
}
