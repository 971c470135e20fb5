import type { ProjectRole, SetProjectRole } from '@berth/contracts';
import { Select } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Tag, Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { useProject } from '../../session/project-scope.tsx';
import { roleAndScopesOf, RoleFields, roleOf } from './role-forms.tsx';

const CHOICES = { developer: ROLES.developer, viewer: ROLES.viewer, user: ROLES.user };

const COLUMNS: Columns<Pick<ProjectRole, 'id' | 'name' | 'role' | 'scopes'> & { kind?: string }> = {
  Who: ({ name, kind }) => <Titled title={name} badge={kind === 'group' && <Tag>Group</Tag>} />,
  Role: roleOf,
};

function RoleForm({ given }: { given?: ProjectRole }) {
  const { api } = useProject();
  const { data: groups = [] } = api.useList('GET /v1/tenants/:tid/groups');
  const { data: members = [] } = api.useList('GET /v1/tenants/:tid/members');
  const { id = '', role = 'user', scopes = [] } = given ?? {};
  const form = useForm({ initialValues: { id, role: role as SetProjectRole['role'], scopes } });
  const holders = [
    { group: 'Groups', items: groups.map((each) => ({ value: each.id, label: each.name })) },
    { group: 'Members', items: members.map((each) => ({ value: each.id, label: each.email })) },
  ];
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('PUT /v1/projects/:pid/roles/:id', { id: values.id, body: roleAndScopesOf(values) })
      }
      submit="Save"
      isDisabled={!form.values.id}
    >
      {!given && <Select label="Who" searchable limit={50} data={holders} {...form.getInputProps('id')} />}
      <RoleFields form={form} choices={CHOICES} />
    </DialogForm>
  );
}

export function ProjectRolesPage() {
  const { api, slug, tenant } = useProject();
  const members = api.useList('GET /v1/tenants/:tid/members');
  const everywhere = members.data
    ?.filter(({ role }) => role !== 'guest')
    .map((each) => ({ ...each, name: each.email }));
  const actions = (given: ProjectRole) => (
    <>
      <DialogButton label="Change" title={`Change the role of ${given.name}`}>
        <RoleForm given={given} />
      </DialogButton>
      <ConfirmButton
        label="Take away"
        title={`Take the role of ${given.name} away`}
        action={() => api.send('DELETE /v1/projects/:pid/roles/:id', { id: given.id })}
      >
        It ends at once, also for the tokens that were made with it. Their other roles stay.
      </ConfirmButton>
    </>
  );
  const give = (
    <DialogButton label="Give a role" title={`Give a role in ${slug}`} look="primary">
      <RoleForm />
    </DialogButton>
  );
  return (
    <Page
      title="Roles"
      description={`Who has a role in ${slug}. Someone with several has the rights of all.`}
      actions={give}
    >
      <LoadedTable<ProjectRole>
        title="In this project alone"
        name="Roles"
        columns={COLUMNS}
        query={api.useList('GET /v1/projects/:pid/roles')}
        actions={actions}
        empty="Nobody yet."
      />
      <LoadedTable
        title={`In every project of ${tenant.slug}`}
        name="Members"
        columns={COLUMNS}
        query={{ ...members, data: everywhere }}
        empty="Nobody."
      />
    </Page>
  );
}
