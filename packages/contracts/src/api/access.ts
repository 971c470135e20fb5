import { z } from 'zod';
import { Label } from './common.ts';
import { GivenScopes, Role } from './members.ts';

export const GroupName = z.string().trim().pipe(Label);
export const Ids = z.array(Label).max(1000);
const ProviderGroups = z
  .array(GroupName)
  .max(64)
  .describe("A member whom the tenant's provider puts in one of these is in the group too");

export const CreateGroup = z.strictObject({
  name: GroupName,
  people: Ids.default([]).describe("Members' ids"),
  provider_groups: ProviderGroups.default([]),
});
export type CreateGroup = z.infer<typeof CreateGroup>;

export const ChangeGroup = z.strictObject({
  add: Ids.default([]).describe("Members' ids"),
  remove: Ids.default([]),
  provider_groups: ProviderGroups.optional(),
});
export type ChangeGroup = z.infer<typeof ChangeGroup>;

export const Group = z.object({
  id: z.string(),
  name: z.string(),
  people: z.array(z.string()).describe('The ids of those who were put in it by hand'),
  provider_groups: z.array(z.string()),
  provider_people: z.array(z.string()).describe('The ids of those whom the provider puts in it'),
});
export type Group = z.infer<typeof Group>;

export const SetProjectRole = z.strictObject({
  role: Role.extract(['developer', 'viewer', 'user']),
  scopes: GivenScopes.default([]),
});
export type SetProjectRole = z.infer<typeof SetProjectRole>;

export const ProjectRole = z.object({
  id: z.string().describe("The member's or the group's"),
  kind: z.enum(['person', 'group']),
  name: z.string().describe("A member's address, or a group's name"),
  role: Role,
  scopes: z.array(z.string()),
});
export type ProjectRole = z.infer<typeof ProjectRole>;

/** A member or a token that reaches a server's project. */
export const ServerUser = z.object({
  kind: z.enum(['person', 'token']),
  id: z.string(),
  name: z.string().describe("A member's address, or a token's name"),
  groups: z.array(z.string()),
  direct: z.boolean().describe('Whether they can use it at its own URL'),
  through: z.array(z.string()).describe('The composed servers through which they can use it'),
  obstacle: z.string().nullable().describe('Why they cannot use it at all'),
});
export type ServerUser = z.infer<typeof ServerUser>;

export const ServerAccess = z.object({
  is_public: z.boolean().describe('Anyone can use it, with no token'),
  issuers: z.array(z.string()).describe('Those whose tokens can bring it callers who are not members'),
  groups: z.array(z.string()).describe("All of the tenant's"),
  users: z.array(ServerUser),
});
export type ServerAccess = z.infer<typeof ServerAccess>;
