import type { Invitation, Member } from '@berth/contracts';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';
import { LastOwner } from './last-owner.tsx';
import { ChangeRoleForm, InviteForm, roleOf } from './role-forms.tsx';
import { MemberServers } from './member-servers.tsx';

const memberColumns = (ownId: string): Columns<Member> => ({
  Member: ({ id, name, email }) => (
    <Titled title={name} note={email} badge={id === ownId && <Tag>You</Tag>} />
  ),
  Role: roleOf,
  Joined: minor(({ created_at }) => <When at={created_at} />),
});

const inviteeOf = ({ email }: Invitation) => email ?? 'Whoever has the link';

const INVITATION_COLUMNS: Columns<Invitation> = {
  For: inviteeOf,
  Role: roleOf,
  Expires: minor(({ expires_at }) => <When at={expires_at} />),
};

export function MembersPage() {
  const { api, slug, me } = useTenant();
  const invite = (
    <DialogButton label="Invite" title={`Invite someone to ${slug}`} look="primary">
      <InviteForm />
    </DialogButton>
  );
  const change = (member: Member) => (
    <>
      <DialogButton label="Servers" title={`What ${member.email} can use`}>
        <MemberServers member={member} />
      </DialogButton>
      <DialogButton label="Change role" title={`Change role of ${member.email}`}>
        <ChangeRoleForm member={member} />
      </DialogButton>
      <ConfirmButton
        label="Remove"
        title={`Remove ${member.email}`}
        action={() => api.send('DELETE /v1/tenants/:tid/members/:id', { id: member.id })}
      >
        They lose {slug} at once, and the tokens that they made in it are revoked. The files that servers keep
        for them and for those tokens are deleted: download those first from each server’s Files tab. Only an
        invitation lets them back in.
        <LastOwner member={member} />
      </ConfirmButton>
    </>
  );
  const withdraw = (invitation: Invitation) => (
    <ConfirmButton
      label="Withdraw"
      title={`Withdraw the invitation for ${inviteeOf(invitation).toLowerCase()}`}
      action={() => api.send('DELETE /v1/tenants/:tid/invitations/:id', { id: invitation.id })}
    >
      Its link stops working.
    </ConfirmButton>
  );
  return (
    <Page
      title="Members"
      description={`A role here holds in every project of ${slug}. For fewer, make someone a guest, and give roles in each project.`}
      actions={invite}
    >
      <PagedTable
        name="Members"
        columns={memberColumns(me.id)}
        pages={api.pages('GET /v1/tenants/:tid/members')}
        actions={change}
        empty="Nobody has joined yet. Invite an owner first."
      />
      <PagedTable
        title="Open invitations"
        name="Invitations"
        columns={INVITATION_COLUMNS}
        pages={api.pages('GET /v1/tenants/:tid/invitations')}
        actions={withdraw}
        empty="None. To let a whole company in without invitations, set a join rule under Sign-in."
      />
    </Page>
  );
}
