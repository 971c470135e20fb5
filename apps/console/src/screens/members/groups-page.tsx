import type { Group, Member } from '@berth/contracts';
import { MultiSelect, TagsInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { CodeList, Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { NameField } from '../../forms/fields.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';

const NAMED = 5;

function GroupForm({ group, members }: { group?: Group; members: Member[] }) {
  const { api } = useTenant();
  const { name = '', people = [], provider_groups = [] } = group ?? {};
  const form = useForm({ initialValues: { name, people, provider_groups } });
  function save(values: typeof form.values) {
    if (!group) return api.send('POST /v1/tenants/:tid/groups', { body: values });
    // Only what was changed here, so that another owner's change meanwhile stands.
    const before = form.getInitialValues();
    const body = {
      add: values.people.filter((id) => !before.people.includes(id)),
      remove: before.people.filter((id) => !values.people.includes(id)),
      provider_groups: form.isDirty('provider_groups') ? values.provider_groups : undefined,
    };
    return api.send('PATCH /v1/tenants/:tid/groups/:id', { id: group.id, body });
  }
  return (
    <DialogForm form={form} action={save} submit="Save group">
      {!group && (
        <NameField
          description="Policies know it by this, so it cannot change."
          {...form.getInputProps('name')}
        />
      )}
      <MultiSelect
        label="People"
        searchable
        limit={50}
        data={members.map(({ id, email }) => ({ value: id, label: email }))}
        {...form.getInputProps('people')}
      />
      <TagsInput
        label="Groups at the provider"
        description="Members who were in one of these when they last signed in count too. Press Enter after each."
        splitChars={[]}
        {...form.getInputProps('provider_groups')}
      />
    </DialogForm>
  );
}

function peopleIn({ people, provider_people }: Group, members: Member[]): string {
  const ids = new Set([...people, ...provider_people]);
  const names = members.filter(({ id }) => ids.has(id)).map(({ email }) => email);
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  return names.slice(0, NAMED).join(', ') + more || 'Nobody';
}

export function GroupsPage() {
  const { api } = useTenant();
  const query = api.useList('GET /v1/tenants/:tid/groups');
  const { data: members = [] } = api.useList('GET /v1/tenants/:tid/members');
  const columns: Columns<Group> = {
    Group: ({ name }) => <Titled title={name} />,
    People: (group) => peopleIn(group, members),
    'At the provider': minor(({ provider_groups }) => <CodeList items={provider_groups} />),
  };
  const actions = (group: Group) => (
    <>
      <DialogButton label="Edit" title={`Edit ${group.name}`}>
        <GroupForm group={group} members={members} />
      </DialogButton>
      <DeleteButton
        name={group.name}
        action={() => api.send('DELETE /v1/tenants/:tid/groups/:id', { id: group.id })}
      >
        Its people lose the roles that it has in projects, at once.
      </DeleteButton>
    </>
  );
  const create = (
    <DialogButton label="New group" title="New group" look="primary">
      <GroupForm members={members} />
    </DialogButton>
  );
  return (
    <Page
      title="Groups"
      description="Name them in a server’s policy, or give them a role in a project."
      actions={create}
    >
      <LoadedTable
        name="Groups"
        columns={columns}
        query={query}
        actions={actions}
        empty="There are none yet."
      />
    </Page>
  );
}
