import {
  BeginProviderSignIn,
  BerthError,
  Destination,
  PendingLink,
  ResolveLink,
  type Settings,
  SignInOptions,
  SignInQuery,
} from '@berth/contracts';
import { type PrismaClient, Sealer } from '@berth/db';
import { Body, Controller, Get, Inject, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Cookies } from '../../core/cookies.ts';
import { PRISMA, SETTINGS } from '../../core/dependencies.ts';
import { Operation } from '../../core/operation.ts';
import { type Actor, isSignedIn, type Origin } from '../../core/principal.ts';
import { Refusals } from '../../core/refusals.ts';
import { From, Who } from '../../core/request-parts.ts';
import { INSTALLATION_PROVIDER } from '../members/join-rule.ts';
import { Accounts } from '../people/accounts.service.ts';
import { Logins } from '../people/logins.service.ts';
import { Throttle } from '../people/throttle.ts';
import type { Account } from './existing-accounts.ts';
import { Identities } from './identities.service.ts';
import { PendingClaims } from './pending-claims.ts';
import { type Flow, FLOW_MS, ProviderFlow } from './provider-flow.ts';
import { Providers } from './providers.service.ts';

const FAILURE = 'sign-in failure';
const LINK_PAGE = '/console/sign-in?link';

const isSignedInTo = (account: Account, by: Actor | undefined) =>
  isSignedIn(by) && by.login.kind === 'browser' && by.id === account.id;

@ApiTags('Signing in')
@Controller('v1/sign-in')
export class ProviderSignInController {
  readonly #claims: PendingClaims;

  constructor(
    @Inject(PRISMA) prisma: PrismaClient,
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly accounts: Accounts,
    private readonly providers: Providers,
    private readonly flows: ProviderFlow,
    private readonly identities: Identities,
    private readonly logins: Logins,
    private readonly cookies: Cookies,
    private readonly refusals: Refusals,
    private readonly sealer: Sealer,
    private readonly throttle: Throttle,
  ) {
    this.#claims = new PendingClaims(prisma, sealer);
  }

  @Get('options')
  @Operation('See the ways to sign in', { permission: 'public', reply: SignInOptions })
  async options(@Query({ schema: SignInQuery }) { tenant, failure }: SignInQuery): Promise<SignInOptions> {
    return {
      needs_setup: await this.accounts.needsSetup(),
      sign_up: this.settings.signUpOpen,
      provider: (await this.providers.forTenant(tenant))?.name ?? null,
      failure: (failure && (await this.sealer.unseal(FAILURE, failure))) || null,
    };
  }

  @Post('provider')
  @Operation('Begin to sign in through a provider', { permission: 'public', reply: Destination })
  async begin(
    @Who() by: Actor | undefined,
    @From() origin: Origin,
    @Body({ schema: BeginProviderSignIn }) body: BeginProviderSignIn,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Destination> {
    await this.throttle.authenticated(origin.address, 'provider');
    const { url, cookie } = await this.flows.begin(by, body);
    this.cookies.set(reply, 'provider', cookie, FLOW_MS);
    return { url };
  }

  @Get('callback')
  @Operation('Where a provider sends the browser back', { permission: 'public', status: 303 })
  async callback(@From() origin: Origin, @Res() reply: FastifyReply): Promise<void> {
    const { raw, url } = reply.request;
    let flow: Flow | undefined;
    try {
      flow = await this.flows.resume(this.cookies.read(raw, 'provider'));
      const answer = await this.flows.finish(flow, new URL(url, this.settings.publicUrl).search);
      const outcome = await this.identities.admit({ flow, answer }, origin);
      if ('account' in outcome) {
        this.cookies.set(reply, 'provider', await this.#claims.keep({ flow, answer }, outcome), FLOW_MS);
        return void reply.redirect(LINK_PAGE, 303);
      }
      await this.logins.signInBrowser(reply, outcome, origin);
      this.cookies.clear(reply, 'provider');
      void reply.redirect(flow.next, 303);
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      this.cookies.clear(reply, 'provider');
      void reply.redirect(await this.#refuse(error, flow, origin), 303);
    }
  }

  @Get('link')
  @Operation("See the account that a provider's person has been asked to prove", {
    permission: 'public',
    reply: PendingLink,
  })
  async pendingLink(
    @Who() by: Actor | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<PendingLink> {
    const { flow, answer, account, mayStayApart } = await this.#claims.find(
      this.cookies.read(reply.request.raw, 'provider'),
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
  }

  @Post('link')
  @Operation('Prove that account and link the provider to it, and sign in', {
    permission: 'public',
    reply: Destination,
  })
  async resolveLink(
    @Who() by: Actor | undefined,
    @From() origin: Origin,
    @Body({ schema: ResolveLink }) { password, stay_apart }: ResolveLink,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Destination> {
    const claim = await this.#claims.find(this.cookies.read(reply.request.raw, 'provider'));
    const { account, linkId } = claim;
    if (stay_apart && !claim.mayStayApart)
      throw new BerthError(
        'forbidden',
        "You cannot have a second account here. Prove the first, or ask a tenant's owner.",
      );
    if (!stay_apart && !isSignedInTo(account, by)) {
      if (password === undefined || !account.signInName)
        throw new BerthError(
          'unauthenticated',
          `Give the password of ${account.email}, or sign in to that account first.`,
        );
      await this.accounts.signIn({ email: account.signInName, password }, origin);
    }
    const proof = await this.identities.settle(
      claim,
      { linkId, personId: stay_apart ? undefined : account.id },
      origin,
    );
    await this.logins.signInBrowser(reply, proof, origin);
    this.cookies.clear(reply, 'provider');
    return { url: claim.flow.next };
  }

  /** The reason travels sealed, so that no link can put words of its own on the sign-in page. */
  async #refuse({ code, message }: BerthError, flow: Flow | undefined, origin: Origin): Promise<string> {
    const tenantId = flow && flow.providerId !== INSTALLATION_PROVIDER ? flow.providerId : null;
    const target = `provider:${flow?.issuer ?? 'unknown'}` as const;
    this.refusals.record({ action: 'sign_in.refuse', place: { tenantId }, origin, target, reason: code });
    const query = new URLSearchParams({ failure: await this.sealer.seal(FAILURE, message, FLOW_MS) });
    // Someone who was linking is still signed in, and would take the sign-in page for a way on.
    if (flow?.loginId && code !== 'unauthenticated') return `/console/account?${query.toString()}`;
    if (flow?.tenant) query.set('tenant', flow.tenant);
    if (flow) query.set('next', flow.next);
    return `/console/sign-in?${query.toString()}`;
  }
}
