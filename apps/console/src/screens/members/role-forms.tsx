import type { Member, Role } from '@berth/contracts';
import { Group, Text } from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import { CodeList } from '../../display/cells.tsx';
import { formatDay } from '../../display/format.ts';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { EmailField, RadioField, WordsField } from '../../forms/fields.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { useTenant } from '../../session/tenant-scope.tsx';
import { LastOwner } from './last-owner.tsx';

export interface RoleAndScopes {
  role: Role;
  scopes: string[];
}

export const roleOf = ({ role, scopes }: RoleAndScopes) => (
  <Group gap={8}>
    {ROLES[role].label}
    <CodeList items={scopes} />
  </Group>
);

/** Only a user is given scopes. Any that were typed before another role was chosen are dropped. */
export const roleAndScopesOf = <Chosen extends Role>({
  role,
  scopes,
}: {
  role: Chosen;
  scopes: string[];
}) => ({
  role,
  scopes: role === 'user' ? scopes : [],
});

export function RoleFields<Values extends RoleAndScopes>({
  form,
  choices = ROLES,
}: {
  form: UseFormReturnType<Values>;
  choices?: Partial<typeof ROLES>;
}) {
  return (
    <>
      <RadioField label="Role" choices={choices} {...form.getInputProps('role')} />
      {form.values.role === 'user' && (
        <WordsField
          label="Scopes"
          description="Your own, for servers and tools that ask for them."
          placeholder="Such as weather:read"
          {...form.getInputProps('scopes')}
        />
      )}
    </>
  );
}

export function InviteForm() {
  const { api } = useTenant();
  const form = useForm<RoleAndScopes & { email: string }>({
    initialValues: { email: '', role: 'user', scopes: [] },
  });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('POST /v1/tenants/:tid/invitations', {
          body: { ...roleAndScopesOf(values), email: values.email.trim() || null },
        })
      }
      submit="Create invitation"
      outcome={({ url, expires_at }) => (
        <ShownOnce what="link" value={url}>
          Berth sends no mail, so pass it on yourself. It works once, until {formatDay(expires_at)}.
        </ShownOnce>
      )}
    >
      <EmailField
        description="Optional. If given, only an account with this address can accept."
        autoComplete="off"
        required={false}
        data-autofocus
        {...form.getInputProps('email')}
      />
      <RoleFields form={form} />
    </DialogForm>
  );
}

export function ChangeRoleForm({ member }: { member: Member }) {
  const { id, role, scopes } = member;
  const { api } = useTenant();
  const form = useForm<RoleAndScopes>({ initialValues: { role, scopes } });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('PATCH /v1/tenants/:tid/members/:id', { id, body: roleAndScopesOf(values) })
      }
      submit="Save"
    >
      <RoleFields form={form} />
      {form.values.role !== 'owner' && (
        <Text size="sm">
          <LastOwner member={member} />
        </Text>
      )}
    </DialogForm>
  );
}
