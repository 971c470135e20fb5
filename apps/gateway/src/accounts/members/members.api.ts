import { unauthenticated } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { isSignedIn } from '../../core/principal.ts';
import { Logins } from '../people/logins.service.ts';
import { Invitations } from './invitations.service.ts';
import { Members } from './members.service.ts';
import { Groups } from './groups.service.ts';
import { ProjectRoles } from './project-roles.service.ts';

@Injectable()
export class MembersApi {
  constructor(
    handlers: Handlers,
    members: Members,
    invitations: Invitations,
    logins: Logins,
    groups: Groups,
    roles: ProjectRoles,
  ) {
    handlers.add({
      'GET /v1/tenants/:tid/members': ({ tid, query }) => members.list(tid, query),
      'PATCH /v1/tenants/:tid/members/:id': ({ by, tid, id, body }) => members.change(by, tid, id, body),
      'DELETE /v1/tenants/:tid/members/:id': ({ by, tid, id }) => members.remove(by, tid, id),
      'GET /v1/tenants/:tid/join-rule': ({ tid }) => members.joinRule(tid),
      'PUT /v1/tenants/:tid/join-rule': ({ by, tid, body }) => members.setJoinRule(by, tid, body),

      'GET /v1/tenants/:tid/groups': ({ tid }) => groups.list(tid),
      'POST /v1/tenants/:tid/groups': ({ by, tid, body }) => groups.create(by, tid, body),
      'PATCH /v1/tenants/:tid/groups/:id': ({ by, tid, id, body }) => groups.change(by, tid, id, body),
      'DELETE /v1/tenants/:tid/groups/:id': ({ by, tid, id }) => groups.delete(by, tid, id),
      'GET /v1/projects/:pid/roles': ({ project }) => roles.list(project),
      'PUT /v1/projects/:pid/roles/:id': ({ by, project, id, body }) => roles.set(by, project, id, body),
      'DELETE /v1/projects/:pid/roles/:id': ({ by, project, id }) => roles.delete(by, project, id),

      'POST /v1/tenants/:tid/invitations': ({ by, tid, body }) => invitations.create(by, tid, body),
      'GET /v1/tenants/:tid/invitations': ({ tid, query }) => invitations.list(tid, query),
      'DELETE /v1/tenants/:tid/invitations/:id': ({ by, tid, id }) => invitations.withdraw(by, tid, id),
      'POST /v1/invitations/inspect': ({ body: { secret } }) => invitations.find(secret),
      'POST /v1/invitations/accept': async ({ by, origin, body: { secret, account }, reply }) => {
        if (account)
          await logins.signInBrowser(
            reply,
            await invitations.acceptWithNewAccount(secret, account, origin),
            origin,
          );
        else if (isSignedIn(by)) await invitations.accept(by, secret);
        else throw unauthenticated('Sign in first, or send `account` to make one.');
      },
    });
  }
}
