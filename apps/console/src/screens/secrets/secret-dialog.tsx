import type { Secret } from '@berth/contracts';
import { Checkbox, MultiSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { NameField } from '../../forms/fields.tsx';
import { useAllProjects } from '../../session/current-project.ts';
import { useProject } from '../../session/project-scope.tsx';
import { bodyOf, SecretFields, type SecretValues, valuesOf } from './secret-fields.tsx';
import { isSecretName, NAME_RULE } from './secret-name.ts';

interface Props {
  secrets: Secret[];
  shared: Secret[];
  /** Left out for a new one. */
  secret?: Secret;
}

export function SecretDialog({ secrets, shared, secret }: Props) {
  const { api, tenant, managesTenant } = useProject();
  const [isShared, setShared] = useState(secret?.source === 'shared');
  const { data: all } = useAllProjects(isShared);
  const projects = all?.filter((project) => project.tenant.id === tenant.id);
  const named = (name = '') => (isShared ? shared : secrets).find((each) => each.name === name);
  const form = useForm({
    initialValues: valuesOf(named(secret?.name)),
    // The name goes in the URL, so a value that was pasted in its place must not be sent.
    validate: { name: (name) => (isSecretName(name.trim()) ? null : NAME_RULE) },
  });
  const existing = named(form.values.name.trim());
  const [isLimited, setLimited] = useState(Boolean(existing?.projects));

  function save(values: SecretValues) {
    const name = values.name.trim();
    if (!isShared) return api.send('PUT /v1/projects/:pid/secrets/:name', { name, body: bodyOf(values) });
    // It may still be limited to a project that has been deleted, which the API would refuse.
    const remaining = values.projects.filter(
      (each) => projects?.some((project) => project.id === each) ?? true,
    );
    return api.send('PUT /v1/tenants/:tid/secrets/:name', {
      name,
      body: {
        ...bodyOf(values),
        projects: isLimited ? remaining : null,
      },
    });
  }
  return (
    <DialogForm form={form} action={save} submit="Save secret">
      {!secret && <NameField description="Code reads it as env.NAME." {...form.getInputProps('name')} />}
      {!secret && managesTenant && (
        <Checkbox
          label={`Share it with the projects of ${tenant.slug}`}
          checked={isShared}
          onChange={() => setShared(!isShared)}
        />
      )}
      {isShared && (
        <Checkbox
          label="Only with some projects"
          checked={isLimited}
          onChange={() => setLimited(!isLimited)}
        />
      )}
      {isShared && isLimited && (
        <MultiSelect
          aria-label="Projects"
          placeholder="Choose projects"
          data={projects?.map((project) => ({ value: project.id, label: project.slug }))}
          {...form.getInputProps('projects')}
        />
      )}
      <SecretFields form={form} existing={existing} isShared={isShared} mayKeepValue={Boolean(secret)} />
    </DialogForm>
  );
}
