import type { ListedPerson, Person } from '@berth/contracts';
import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { ConfirmButton, DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import { OnlyOwnerCaution } from '../../parts/access/only-owner.tsx';
import { useSession } from '../../session/session.tsx';

const waysOf = ({ has_password, has_provider }: Person) =>
  [has_password && 'Password', has_provider && 'Provider'].filter(Boolean).join(', ') || 'Nothing';

const COLUMNS: Columns<ListedPerson> = {
  Person: ({ name, email, operator }) => (
    <Titled title={name} note={email} badge={operator && <Tag>Operator</Tag>} />
  ),
  'Signs in with': minor(waysOf),
  Created: minor(({ created_at }) => <When at={created_at} />),
};

function ResetLinkForm({ email }: { email: string }) {
  const { api } = useSession();
  return (
    <DialogForm
      form={useForm()}
      action={() => api.send('POST /v1/password-reset/links', { body: { email } })}
      submit="Create link"
      outcome={({ url }) => (
        <ShownOnce what="link" value={url}>
          It works once.
        </ShownOnce>
      )}
    >
      <Text size="sm">Whoever opens the link chooses the new password, so be sure who is asking for it.</Text>
    </DialogForm>
  );
}

function Actions({ person: { id, email, operator, has_password, only_owner_of } }: { person: ListedPerson }) {
  const { api } = useSession();
  return (
    <>
      {has_password && (
        <DialogButton label="Reset password" title={`Reset password of ${email}`}>
          <ResetLinkForm email={email} />
        </DialogButton>
      )}
      <ConfirmButton
        label={operator ? 'Demote' : 'Promote'}
        title={operator ? `Demote ${email}` : `Promote ${email} to operator`}
        look="row"
        action={() => api.send('PATCH /v1/people/:id', { id, body: { operator: !operator } })}
      >
        {operator
          ? 'They keep only their roles in tenants.'
          : 'An operator can see and change everything, in every tenant.'}
      </ConfirmButton>
      <DeleteButton name={email} isTyped action={() => api.send('DELETE /v1/people/:id', { id })}>
        The account is deleted for good, with its memberships, logins and tokens, and the files that servers
        keep for it and for them.
        {only_owner_of.length > 0 && <OnlyOwnerCaution tenants={only_owner_of} />}
      </DeleteButton>
    </>
  );
}

export function PeoplePage() {
  const { api } = useSession();
  return (
    <Page title="People" description="Everyone who has an account. People get one by joining a tenant.">
      <PagedTable
        name="People"
        columns={COLUMNS}
        pages={api.pages('GET /v1/people')}
        actions={(person) => <Actions person={person} />}
        empty="Nobody has an account yet. The link that berth start prints creates the first operator’s."
      />
    </Page>
  );
}
