import type { Member, Role } from '@berth/contracts';
import { Radio, Stack } from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import { formatDay } from '../../display/format.ts';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { EmailField, WordsField } from '../../forms/fields.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { useSession } from '../../session/session.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';

interface Standing {
  role: Role;
  scopes: string[];
}

/** Only a user is given scopes. Any that were typed before another role was chosen are dropped. */
const standingOf = ({ role, scopes }: Standing): Standing => ({
  role,
  scopes: role === 'user' ? scopes : [],
});

function RoleFields<Values extends Standing>({ form }: { form: UseFormReturnType<Values> }) {
  return (
    <>
      <Radio.Group label="Role" {...form.getInputProps('role')}>
        <Stack gap="xs" mt={6}>
          {Object.entries(ROLES).map(([role, { label, meaning }]) => (
            <Radio key={role} value={role} label={label} description={meaning} />
          ))}
        </Stack>
      </Radio.Group>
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
  const { api } = useSession();
  const tenant = useTenant();
  const form = useForm<Standing & { email: string }>({
    initialValues: { email: '', role: 'user', scopes: [] },
  });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('POST /v1/tenants/:tid/invitations', {
          tid: tenant.id,
          body: { ...standingOf(values), email: values.email.trim() || null },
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

export function ChangeRoleForm({ member: { id, role, scopes } }: { member: Member }) {
  const { api } = useSession();
  const tenant = useTenant();
  const form = useForm<Standing>({ initialValues: { role, scopes } });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send('PATCH /v1/tenants/:tid/members/:id', { tid: tenant.id, id, body: standingOf(values) })
      }
      submit="Save"
    >
      <RoleFields form={form} />
    </DialogForm>
  );
}
