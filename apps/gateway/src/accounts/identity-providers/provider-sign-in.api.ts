import { BerthError, forbidden, type Settings, unauthenticated } from '@berth/contracts';
import { PrismaClient, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { Cookies } from '../../core/cookies.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { Handlers } from '../../core/handlers.ts';
import { type Actor, isSignedIn, type Origin } from '../../core/principal.ts';
import { publicPathOf } from '../../core/public-path.ts';
import { Refusals } from '../../core/refusals.ts';
import { INSTALLATION_PROVIDER } from '../access/member-rights.ts';
import { Accounts } from '../people/accounts.service.ts';
import { Logins } from '../people/logins.service.ts';
import { SignInThrottle } from '../people/sign-in-throttle.ts';
import type { Account } from './existing-accounts.ts';
import { Identities } from './identities.service.ts';
import { PendingMatches } from './pending-matches.ts';
import { type Flow, FLOW_MS, ProviderFlow } from './provider-flow.ts';
import { Providers } from './providers.service.ts';

const FAILURE = 'sign-in failure';
const LINK_PAGE = '/console/sign-in?link';

const isSignedInTo = (account: Account, by: Actor | undefined) =>
  isSignedIn(by) && by.login.kind === 'browser' && by.id === account.id;

@Injectable()
export class ProviderSignInApi {
  readonly #matches: PendingMatches;

  constructor(
    handlers: Handlers,
    prisma: PrismaClient,
    @Inject(SETTINGS) settings: Settings,
    accounts: Accounts,
    providers: Providers,
    flows: ProviderFlow,
    identities: Identities,
    logins: Logins,
    cookies: Cookies,
    private readonly refusals: Refusals,
    private readonly sealer: Sealer,
    throttle: SignInThrottle,
  ) {
    this.#matches = new PendingMatches(prisma, sealer);
    handlers.add({
      'GET /v1/sign-in/options': async ({ query: { tenant, failure } }) => ({
        needs_setup: await accounts.needsSetup(),
        sign_up: settings.signUpOpen,
        provider: (await providers.forTenant(tenant))?.name ?? null,
        failure: (failure && (await this.sealer.unseal(FAILURE, failure))) || null,
      }),
      'POST /v1/sign-in/provider': async ({ by, origin, body, reply }) => {
        await throttle.countSignIn(origin.address, 'provider');
        const { url, cookie } = await flows.begin(by, body);
        cookies.set(reply, 'provider', cookie, FLOW_MS);
        return { url };
      },
      'GET /v1/sign-in/callback': async ({ origin, reply }) => {
        const { raw, url } = reply.request;
        const sendTo = (page: string) => void reply.header('location', publicPathOf(settings) + page);
        let flow: Flow | undefined;
        let email: string | undefined;
        try {
          flow = await flows.resume(cookies.read(raw, 'provider'));
          const { answer, gap } = await flows.finish(flow, new URL(url, settings.publicUrl).search);
          ({ email } = answer);
          const outcome = await identities.admit({ flow, answer }, origin).catch((error: unknown) => {
            throw gap && error instanceof BerthError
              ? new BerthError(error.code, `${error.message} ${gap}`)
              : error;
          });
          if ('account' in outcome) {
            cookies.set(reply, 'provider', await this.#matches.keep({ flow, answer }, outcome), FLOW_MS);
            return sendTo(LINK_PAGE);
          }
          await logins.signInBrowser(reply, outcome, origin);
          cookies.clear(reply, 'provider');
          sendTo(flow.next);
        } catch (error) {
          if (!(error instanceof BerthError)) throw error;
          cookies.clear(reply, 'provider');
          sendTo(await this.#refuse(error, flow, origin, email));
        }
      },
      'GET /v1/sign-in/link': async ({ by, reply }) => {
        const { flow, answer, account, mayStayApart } = await this.#matches.find(
          cookies.read(reply.request.raw, 'provider'),
        );
        return {
          email: account.email,
          provider: answer.provider.name,
          tenant: flow.tenant ?? null,
          is_confining: answer.provider.tenantId !== null,
          has_password: account.passwordHash !== null,
          is_signed_in: isSignedInTo(account, by),
          may_stay_apart: mayStayApart,
        };
      },
      'POST /v1/sign-in/link': async ({ by, origin, body: { password, stay_apart }, reply }) => {
        const match = await this.#matches.find(cookies.read(reply.request.raw, 'provider'));
        const { account, linkId } = match;
        if (stay_apart && !match.mayStayApart)
          throw forbidden("You cannot have a second account here. Prove the first, or ask a tenant's owner.");
        if (!stay_apart && !isSignedInTo(account, by)) {
          if (password === undefined || !account.signInName)
            throw unauthenticated(`Give the password of ${account.email}, or sign in to that account first.`);
          await accounts.signIn({ email: account.signInName, password }, origin);
        }
        const proof = await identities.settle(
          match,
          { linkId, personId: stay_apart ? undefined : account.id },
          origin,
        );
        await logins.signInBrowser(reply, proof, origin);
        cookies.clear(reply, 'provider');
        return { url: match.flow.next };
      },
    });
  }

  /** The message is encrypted in the URL, so that a crafted link cannot put text on the sign-in page. */
  async #refuse(
    { code, message }: BerthError,
    flow: Flow | undefined,
    origin: Origin,
    email?: string,
  ): Promise<string> {
    const tenantId = flow && flow.providerId !== INSTALLATION_PROVIDER ? flow.providerId : null;
    const target = `provider:${flow?.issuer ?? 'unknown'}` as const;
    this.refusals.record({
      action: 'sign_in.refuse',
      place: { tenantId },
      origin,
      target,
      reason: code,
      email,
    });
    const query = new URLSearchParams({ failure: await this.sealer.seal(FAILURE, message, FLOW_MS) });
    // A person who was linking is still signed in, so the sign-in page would mislead them.
    if (flow?.loginId && code !== 'unauthenticated') return `/console/account?${query.toString()}`;
    if (flow?.tenant) query.set('tenant', flow.tenant);
    if (flow) query.set('next', flow.next);
    return `/console/sign-in?${query.toString()}`;
  }
}
