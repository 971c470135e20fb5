import type {
  AcceptInvitation,
  BeginProviderSignIn,
  ChangePassword,
  CliLoginRequest,
  Consent,
  Destination,
  FoundedTenant,
  Grant,
  Invitation,
  Login,
  Me,
  NewAccount,
  OfferedServer,
  OneTimeLink,
  Page,
  Person,
  ResetPassword,
  SetUp,
  SignIn,
  SignInOptions,
  SignInQuery,
} from '@berth/contracts';
import type { Http } from './http.ts';

export const accountRequests = ({ get, send }: Http) => ({
  signInOptions: (query: SignInQuery) => get<SignInOptions>(['sign-in', 'options'], query),
  signIn: (body: SignIn) => send('POST', ['sign-in'], body),
  beginProviderSignIn: (body: BeginProviderSignIn) =>
    send<Destination>('POST', ['sign-in', 'provider'], body),
  signUp: (body: NewAccount) => send('POST', ['sign-up'], body),
  signOut: () => send('POST', ['sign-out']),
  setUp: (body: SetUp) => send('POST', ['setup'], body),
  resetPassword: (body: ResetPassword) => send('POST', ['password-reset'], body),
  invitation: (secret: string) => send<Invitation>('POST', ['invitations', 'inspect'], { secret }),
  acceptInvitation: (body: AcceptInvitation) => send('POST', ['invitations', 'accept'], body),

  cliLogin: (code: string) => get<CliLoginRequest>(['cli-logins', code]),
  decideCliLogin: (code: string, allow: boolean) => send('POST', ['cli-logins', code], { allow }),
  consent: (id: string, choice?: string) => get<Consent>(['consents', id], { choice }),
  decideConsent: (id: string, allow: boolean, choice?: string) =>
    send<Destination>('POST', ['consents', id], { allow, choice }),

  me: () => get<Me>(['me']),
  changePassword: (body: ChangePassword) => send('PUT', ['me', 'password'], body),
  logins: (cursor?: string) => get<Page<Login>>(['me', 'logins'], { cursor }),
  endLogin: (id: string) => send('DELETE', ['me', 'logins', id]),
  grants: (cursor?: string) => get<Page<Grant>>(['me', 'grants'], { cursor }),
  revokeGrant: (id: string) => send('DELETE', ['me', 'grants', id]),
  offeredServers: (cursor?: string) => get<Page<OfferedServer>>(['me', 'servers'], { cursor }),
  foundTenant: (slug: string) => send<FoundedTenant>('POST', ['me', 'tenants'], { slug }),

  people: (cursor?: string) => get<Page<Person>>(['people'], { cursor }),
  setOperator: (id: string, operator: boolean) => send<Person>('PATCH', ['people', id], { operator }),
  deletePerson: (id: string) => send('DELETE', ['people', id]),
  resetLink: (email: string) => send<OneTimeLink>('POST', ['password-reset', 'links'], { email }),
});
