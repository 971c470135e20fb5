import { z } from 'zod';
import { Label, Named, Slug, Timestamp } from './common.ts';
import { Email, Role } from './members.ts';

export const SHORTEST_PASSWORD = 10;
const AnyPassword = z.string().max(256);
const NewPassword = AnyPassword.min(SHORTEST_PASSWORD, `must have at least ${SHORTEST_PASSWORD} characters`);
const secret = z.string().trim().max(100).describe('What follows the # in the link');

/** The header in which a page that is signed in by cookie repeats `csrf_token` from `GET /v1/me`. */
export const CSRF_HEADER = 'berth-csrf-token';

export const Person = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  operator: z.boolean(),
  has_password: z.boolean(),
  has_provider: z.boolean(),
  created_at: Timestamp,
});
export type Person = z.infer<typeof Person>;

export const ChangePerson = z.strictObject({ operator: z.boolean() });
export type ChangePerson = z.infer<typeof ChangePerson>;

/** Whom a token or a cookie stands for. */
export const Me = z.object({
  kind: z.enum(['operator', 'token', 'person']),
  id: z.string(),
  name: z.string(),
  scopes: z.array(z.string()).describe("Empty for a person, whose scopes are each membership's"),
  tenant_id: z.string().nullable(),
  project_id: z.string().nullable(),
  server: z.string().nullable(),
  person: Person.nullable(),
  memberships: z.array(
    z.object({
      tenant: Named,
      role: Role,
      scopes: z.array(z.string()),
      suspended: z.boolean(),
      groups: z.array(z.string()),
      projects: z
        .record(z.string(), z.array(z.string()))
        .describe('All their scopes in each project where they have a role of its own'),
    }),
  ),
  csrf_token: z.string().nullable().describe('For a cookie: send it as Berth-Csrf-Token with every change'),
});
export type Me = z.infer<typeof Me>;

export const ListedPerson = Person.extend({
  only_owner_of: z.array(z.string()).describe('The tenants that have no other owner'),
});
export type ListedPerson = z.infer<typeof ListedPerson>;

/** A server that a person may connect a client to. */
export const OfferedServer = z.object({
  name: z.string(),
  url: z.string(),
  tenant: z.string(),
  project: z.string(),
  slug: z.string(),
  status: z
    .enum(['live', 'paused', 'failing', 'partial'])
    .describe('`failing`: a remote server does not answer. `partial`: a member is not live'),
  members: z.array(z.string()).optional().describe('Of a composed server: those that the person may use'),
});
export type OfferedServer = z.infer<typeof OfferedServer>;

export const NewAccount = z.strictObject({ email: Email, name: Label, password: NewPassword });
export type NewAccount = z.infer<typeof NewAccount>;

export const SignIn = z.strictObject({ email: Email, password: AnyPassword });
export type SignIn = z.infer<typeof SignIn>;

const tenant = Slug.optional().describe('The tenant that the person comes for');

export const SignInQuery = z.object({
  tenant,
  failure: z.string().max(2000).optional().describe('As the callback put it in the URL'),
  next: z.string().optional().describe("Has no effect. It lets the sign-in page's query be passed on whole"),
});

export const SignInOptions = z.object({
  needs_setup: z.boolean().describe('There is no operator yet'),
  sign_up: z.boolean(),
  provider: z.string().nullable().describe("The name of the tenant's provider, else of the installation's"),
  failure: z.string().nullable().describe('Why signing in through it failed'),
});

export const BeginProviderSignIn = z.strictObject({
  tenant,
  invitation: secret.optional(),
  link: z.boolean().optional().describe('Add the provider to the account that is signed in, or fail'),
  next: z
    .string()
    .regex(/^\/console\/[\x21-\x7e]{0,1000}$/, 'must be a path under /console/')
    .default('/console/'),
});
export type BeginProviderSignIn = z.infer<typeof BeginProviderSignIn>;

/** A provider has signed in someone whose address already has an account, which they have yet to prove theirs. */
export const PendingLink = z.object({
  email: z.string().describe('Of that account'),
  provider: z.string(),
  tenant: z.string().nullable().describe('The tenant that the person comes for'),
  is_confining: z
    .boolean()
    .describe("The provider is the tenant's own, so the account could then belong to no other"),
  has_password: z.boolean(),
  is_signed_in: z.boolean().describe('This browser is signed in to the account, which is proof enough'),
  may_stay_apart: z.boolean().describe('They may have an account of their own instead'),
});
export type PendingLink = z.infer<typeof PendingLink>;

export const ResolveLink = z.strictObject({
  password: AnyPassword.optional().describe("The account's. Left out by a browser that is signed in to it."),
  stay_apart: z.boolean().optional().describe("The account is someone else's: make a new one"),
});
export type ResolveLink = z.infer<typeof ResolveLink>;

export const UnlinkProvider = z.strictObject({ current: AnyPassword.describe('Your password') });
export type UnlinkProvider = z.infer<typeof UnlinkProvider>;

/** Where the browser is to go next. */
export const Destination = z.object({ url: z.string() });
export type Destination = z.infer<typeof Destination>;

export const OneTimeLink = z.object({
  url: z.string().describe('Good once. Shown once.'),
  expires_at: Timestamp,
});
export type OneTimeLink = z.infer<typeof OneTimeLink>;

export const LinkSecret = z.strictObject({ secret });

export const SetUp = NewAccount.extend({ secret });
export type SetUp = z.infer<typeof SetUp>;

export const AcceptInvitation = z.strictObject({
  secret,
  account: NewAccount.optional().describe('Left out by a person who is signed in'),
});

export const AskReset = z.strictObject({ email: Email });

export const ResetPassword = z.strictObject({ secret, password: NewPassword });
export type ResetPassword = z.infer<typeof ResetPassword>;

export const ChangePassword = z.strictObject({ current: AnyPassword, password: NewPassword });
export type ChangePassword = z.infer<typeof ChangePassword>;

/** A browser or a CLI in which a person is signed in. */
export const Login = z.object({
  id: z.string(),
  kind: z.enum(['browser', 'cli']),
  name: z.string().describe("A browser's User-Agent, or the name of the CLI's machine"),
  address: z.string(),
  current: z.boolean(),
  last_used_at: Timestamp,
  expires_at: Timestamp,
  created_at: Timestamp,
});
export type Login = z.infer<typeof Login>;

export const BeginCliLogin = z.strictObject({ name: Label.describe("The machine's name") });

export const BegunCliLogin = z.object({
  code: z.string().describe('Shown in both the terminal and the browser'),
  url: z.string(),
  secret: z.string().describe('Collects the token'),
  expires_at: Timestamp,
});
export type BegunCliLogin = z.infer<typeof BegunCliLogin>;

export const CliLoginRequest = z.object({ code: z.string(), name: z.string(), address: z.string() });
export type CliLoginRequest = z.infer<typeof CliLoginRequest>;

export const Decision = z.strictObject({ allow: z.boolean() });
export type Decision = z.infer<typeof Decision>;

export const CollectedCliLogin = z.object({
  token: z.string().nullable().describe('Null until it is approved'),
});
export type CollectedCliLogin = z.infer<typeof CollectedCliLogin>;
