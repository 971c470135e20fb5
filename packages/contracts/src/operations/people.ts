import {
  ChangeMember,
  CreatedInvitation,
  Invitation,
  Invite,
  Member,
  StoredJoinRule,
} from '../api/members.ts';
import { Consent, ConsentDecision, ConsentQuery, Grant } from '../api/oauth.ts';
import {
  AcceptInvitation,
  ChangePassword,
  ChangePerson,
  Destination,
  LinkSecret,
  Login,
  Me,
  ListedPerson,
  OfferedServer,
  Person,
  UnlinkProvider,
} from '../api/people.ts';
import { CreateTenant, NewTenant, JoinRule } from '../api/tenants.ts';
import { operations, paged } from './operation.ts';

export const YOUR_ACCOUNT = operations({
  'GET /v1/me': {
    id: 'me_get',
    summary: 'Describe the token or the login in use',
    permission: 'token',
    reply: Me,
  },
  'PUT /v1/me/password': {
    id: 'me_changePassword',
    summary: 'Change your password, which ends your other logins',
    permission: 'person',
    body: ChangePassword,
  },
  'POST /v1/me/provider/unlink': {
    id: 'me_unlinkProvider',
    summary: 'Take the provider off your account, which ends your other logins',
    permission: 'person',
    body: UnlinkProvider,
  },
  'GET /v1/me/logins': {
    id: 'me_listLogins',
    summary: 'List the browsers and CLIs in which you are signed in',
    permission: 'person',
    ...paged(Login),
  },
  'DELETE /v1/me/logins/:id': {
    id: 'me_endLogin',
    summary: 'End one of them',
    permission: 'person',
  },
  'GET /v1/me/servers': {
    id: 'me_listServers',
    summary: 'List the servers that you may connect a client to',
    permission: 'person',
    ...paged(OfferedServer),
  },
  'POST /v1/me/tenants': {
    id: 'me_foundTenant',
    summary: 'Create a tenant of your own, where sign-up is open',
    permission: 'person',
    body: CreateTenant,
    reply: NewTenant,
    status: 201,
  },
});

export const PEOPLE = operations({
  'GET /v1/people': {
    id: 'people_list',
    summary: 'List everyone who has an account',
    permission: 'operator',
    ...paged(ListedPerson),
  },
  'PATCH /v1/people/:id': {
    id: 'people_change',
    summary: 'Make a person an operator, or no longer one',
    permission: 'operator',
    body: ChangePerson,
    reply: Person,
  },
  'DELETE /v1/people/:id': {
    id: 'people_delete',
    summary: 'Delete an account',
    permission: 'operator',
  },
});

export const MEMBERS = operations({
  'POST /v1/tenants/:tid/invitations': {
    id: 'invitations_create',
    summary: 'Make a link that lets one person join',
    permission: 'owner',
    body: Invite,
    reply: CreatedInvitation,
    status: 201,
  },
  'GET /v1/tenants/:tid/invitations': {
    id: 'invitations_list',
    summary: 'List open invitations',
    permission: 'owner',
    ...paged(Invitation),
  },
  'DELETE /v1/tenants/:tid/invitations/:id': {
    id: 'invitations_withdraw',
    summary: 'Withdraw an invitation',
    permission: 'owner',
  },
  'POST /v1/invitations/inspect': {
    id: 'invitations_inspect',
    summary: 'See what an invitation offers',
    permission: 'public',
    body: LinkSecret,
    reply: Invitation,
  },
  'POST /v1/invitations/accept': {
    id: 'invitations_accept',
    summary: 'Join, as the person who is signed in or with a new account',
    permission: 'public',
    body: AcceptInvitation,
  },
  'GET /v1/tenants/:tid/members': {
    id: 'members_list',
    summary: 'List members',
    permission: 'owner',
    ...paged(Member),
  },
  'PATCH /v1/tenants/:tid/members/:id': {
    id: 'members_change',
    summary: "Change a member's role or scopes",
    permission: 'owner',
    body: ChangeMember,
    reply: Member,
  },
  'DELETE /v1/tenants/:tid/members/:id': {
    id: 'members_remove',
    summary: 'Remove a member, with their tokens, grants and volumes',
    permission: 'owner',
  },
  'GET /v1/tenants/:tid/join-rule': {
    id: 'members_joinRule',
    summary: 'See who joins with no invitation',
    permission: 'owner',
    reply: StoredJoinRule,
  },
  'PUT /v1/tenants/:tid/join-rule': {
    id: 'members_setJoinRule',
    summary: "Let a provider's domains or groups join as users",
    permission: 'owner',
    body: JoinRule,
    reply: StoredJoinRule,
  },
});

export const CONNECTED_CLIENTS = operations({
  'GET /v1/consents/:id': {
    id: 'grants_describe',
    summary: 'See what a client asks for, in the browser that it opened',
    permission: 'person',
    query: ConsentQuery,
    reply: Consent,
  },
  'POST /v1/consents/:id': {
    id: 'grants_decide',
    summary: 'Allow or deny it, and learn where the browser goes next',
    permission: 'person',
    body: ConsentDecision,
    reply: Destination,
  },
  'GET /v1/me/grants': {
    id: 'grants_list',
    summary: 'List the clients that you have allowed',
    permission: 'person',
    ...paged(Grant),
  },
  'DELETE /v1/me/grants/:id': {
    id: 'grants_revoke',
    summary: "Revoke one, which ends its client's tokens and streams",
    permission: 'person',
  },
});
