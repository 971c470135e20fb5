import { ChangeGroup, CreateGroup, Group, ProjectRole, ServerAccess, SetProjectRole } from '../api/access.ts';
import { pageOf } from '../api/common.ts';
import { OfferedServer } from '../api/people.ts';
import { operations, paged } from './operation.ts';

export const ACCESS = operations({
  'GET /v1/tenants/:tid/groups': {
    id: 'groups_list',
    summary: 'List groups',
    permission: 'read',
    projectTokens: true,
    reply: pageOf(Group),
  },
  'POST /v1/tenants/:tid/groups': {
    id: 'groups_create',
    summary: 'Create a group',
    permission: 'owner',
    body: CreateGroup,
    reply: Group,
    status: 201,
  },
  'PATCH /v1/tenants/:tid/groups/:id': {
    id: 'groups_change',
    summary: 'Change who is in a group',
    permission: 'owner',
    body: ChangeGroup,
    reply: Group,
  },
  'DELETE /v1/tenants/:tid/groups/:id': {
    id: 'groups_delete',
    summary: 'Delete a group that no policy names, with its roles',
    permission: 'owner',
  },
  'GET /v1/projects/:pid/roles': {
    id: 'roles_list',
    summary: 'List the roles that members and groups have in this project alone',
    permission: 'owner',
    reply: pageOf(ProjectRole),
  },
  'PUT /v1/projects/:pid/roles/:id': {
    id: 'roles_set',
    summary: 'Give a member or a group a role in this project',
    permission: 'owner',
    body: SetProjectRole,
    reply: ProjectRole,
  },
  'DELETE /v1/projects/:pid/roles/:id': {
    id: 'roles_delete',
    summary: 'Take that role away',
    permission: 'owner',
  },
  'GET /v1/projects/:pid/servers/:slug/access': {
    id: 'access_ofServer',
    summary: 'See who can use a server',
    permission: 'manage',
    reply: ServerAccess,
  },
  'GET /v1/tenants/:tid/members/:id/servers': {
    id: 'access_ofMember',
    summary: 'List the servers that a member can use',
    permission: 'owner',
    ...paged(OfferedServer),
  },
});
