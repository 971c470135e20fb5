import { z } from 'zod';
import { Provider, SetProvider } from '../api/members.ts';
import {
  AskReset,
  BeginCliLogin,
  BeginProviderSignIn,
  BegunCliLogin,
  CliLoginRequest,
  CollectedCliLogin,
  Decision,
  Destination,
  LinkSecret,
  NewAccount,
  OneTimeLink,
  PendingLink,
  ResetPassword,
  ResolveLink,
  SetUp,
  SignIn,
  SignInOptions,
  SignInQuery,
} from '../api/people.ts';
import { Slug } from '../api/common.ts';
import { operations } from './operation.ts';

export const SIGNING_IN = operations({
  'GET /v1/sign-in/options': {
    id: 'providersignin_options',
    summary: 'See the ways to sign in',
    permission: 'public',
    query: SignInQuery,
    reply: SignInOptions,
  },
  'POST /v1/sign-in/provider': {
    id: 'providersignin_begin',
    summary: 'Begin to sign in through a provider',
    permission: 'public',
    body: BeginProviderSignIn,
    reply: Destination,
  },
  'GET /v1/sign-in/callback': {
    id: 'providersignin_callback',
    summary: 'Where a provider sends the browser back',
    permission: 'public',
    foreignQuery: true,
    status: 303,
  },
  'GET /v1/sign-in/link': {
    id: 'providersignin_pendingLink',
    summary: "See the account that a provider's person has been asked to prove",
    permission: 'public',
    reply: PendingLink,
  },
  'POST /v1/sign-in/link': {
    id: 'providersignin_resolveLink',
    summary: 'Prove that account and link the provider to it, and sign in',
    permission: 'public',
    body: ResolveLink,
    reply: Destination,
  },
  'POST /v1/cli-logins': {
    id: 'clilogins_begin',
    summary: 'Ask to be signed in from a terminal',
    permission: 'public',
    body: BeginCliLogin,
    reply: BegunCliLogin,
    status: 201,
  },
  'POST /v1/cli-logins/collect': {
    id: 'clilogins_collect',
    summary: "Fetch the terminal's token, once it is approved",
    permission: 'public',
    body: LinkSecret,
    reply: CollectedCliLogin,
  },
  'GET /v1/cli-logins/:code': {
    id: 'clilogins_describe',
    summary: 'See which terminal asks',
    permission: 'person',
    reply: CliLoginRequest,
  },
  'POST /v1/cli-logins/:code': {
    id: 'clilogins_decide',
    summary: 'Let a terminal act as you, or refuse it',
    permission: 'person',
    body: Decision,
  },
  'POST /v1/sign-in': {
    id: 'signin_signIn',
    summary: 'Sign in with a password, and get a cookie',
    permission: 'public',
    body: SignIn,
  },
  'POST /v1/sign-up': {
    id: 'signin_signUp',
    summary: 'Make an account and sign in, where sign-up is open',
    permission: 'public',
    body: NewAccount,
  },
  'POST /v1/sign-out': {
    id: 'signin_signOut',
    summary: 'End the login in use',
    permission: 'person',
  },
  'POST /v1/setup/links': {
    id: 'signin_makeSetupLink',
    summary: 'Make a link that creates the first operator',
    permission: 'operator',
    query: z.object({ owner_of: Slug.optional().describe('A tenant of which they also become an owner') }),
    reply: OneTimeLink,
    status: 201,
  },
  'POST /v1/setup/inspect': {
    id: 'signin_inspectSetupLink',
    summary: 'See whether a set-up link can still be used',
    permission: 'public',
    body: LinkSecret,
  },
  'POST /v1/setup': {
    id: 'signin_setUp',
    summary: 'Create the first operator, and sign in',
    permission: 'public',
    body: SetUp,
  },
  'POST /v1/password-reset/links': {
    id: 'signin_makeResetLink',
    summary: 'Make a link that resets a password',
    permission: 'operator',
    body: AskReset,
    reply: OneTimeLink,
    status: 201,
  },
  'POST /v1/password-reset/inspect': {
    id: 'signin_inspectResetLink',
    summary: 'See whether a reset link can still be used',
    permission: 'public',
    body: LinkSecret,
  },
  'POST /v1/password-reset': {
    id: 'signin_reset',
    summary: 'Choose a new password, and sign in',
    permission: 'public',
    body: ResetPassword,
  },
});

export const PROVIDERS = operations({
  'GET /v1/provider': {
    id: 'providers_get',
    summary: "Get the installation's OpenID Connect provider",
    permission: 'operator',
    reply: Provider,
  },
  'PUT /v1/provider': {
    id: 'providers_set',
    summary: "Set the installation's provider",
    permission: 'operator',
    body: SetProvider,
    reply: Provider,
  },
  'DELETE /v1/provider': {
    id: 'providers_delete',
    summary: "Remove the installation's provider",
    permission: 'operator',
  },
  'GET /v1/tenants/:tid/provider': {
    id: 'providers_getOwn',
    summary: "Get the tenant's own provider",
    permission: 'owner',
    reply: Provider,
  },
  'PUT /v1/tenants/:tid/provider': {
    id: 'providers_setOwn',
    summary: "Set the tenant's own provider",
    permission: 'owner',
    body: SetProvider,
    reply: Provider,
  },
  'DELETE /v1/tenants/:tid/provider': {
    id: 'providers_deleteOwn',
    summary: "Remove the tenant's own provider",
    permission: 'owner',
  },
});
