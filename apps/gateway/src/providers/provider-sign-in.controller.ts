import {
  BeginProviderSignIn,
  BerthError,
  Destination,
  type Settings,
  SignInOptions,
  SignInQuery,
} from '@berth/contracts';
import { Sealer } from '@berth/db';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Cookies } from '../access/cookies.ts';
import { From, Who } from '../access/permissions.ts';
import type { Actor, Origin } from '../access/principal.ts';
import { Refusals } from '../audit/refusals.ts';
import { Given } from '../dependencies.ts';
import { Operation } from '../http/operation.ts';
import { INSTALLATION_PROVIDER } from '../members/join-rule.ts';
import { Accounts } from '../people/accounts.service.ts';
import { Logins } from '../people/logins.service.ts';
import { Throttle } from '../people/throttle.ts';
import { Identities } from './identities.service.ts';
import { type Flow, FLOW_MS, ProviderFlow } from './provider-flow.ts';
import { Providers } from './providers.service.ts';

const FAILURE = 'sign-in failure';

@ApiTags('Signing in')
@Controller('v1/sign-in')
export class ProviderSignInController {
  constructor(
    @Given('settings') private readonly settings: Settings,
    private readonly accounts: Accounts,
    private readonly providers: Providers,
    private readonly flows: ProviderFlow,
    private readonly identities: Identities,
    private readonly logins: Logins,
    private readonly cookies: Cookies,
    private readonly refusals: Refusals,
    private readonly sealer: Sealer,
    private readonly throttle: Throttle,
  ) {}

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
    await this.throttle.visit(origin.address, 'provider');
    const { url, cookie } = await this.flows.begin(by, body);
    this.cookies.set(reply, 'provider', cookie, FLOW_MS);
    return { url };
  }

  @Get('callback')
  @Operation('Where a provider sends the browser back', { permission: 'public', status: 303 })
  async callback(@From() origin: Origin, @Res() reply: FastifyReply): Promise<void> {
    const { raw, url } = reply.request;
    this.cookies.clear(reply, 'provider');
    let flow: Flow | undefined;
    try {
      flow = await this.flows.resume(this.cookies.read(raw, 'provider'));
      const answer = await this.flows.finish(flow, new URL(url, this.settings.publicUrl).search);
      await this.logins.signInBrowser(reply, await this.identities.admit(flow, answer, origin), origin);
      void reply.redirect(flow.next, 303);
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      void reply.redirect(await this.#refuse(error, flow, origin), 303);
    }
  }

  /** The reason travels sealed, so that no link can put words of its own on the sign-in page. */
  async #refuse({ code, message }: BerthError, flow: Flow | undefined, origin: Origin): Promise<string> {
    const tenantId = flow && flow.providerId !== INSTALLATION_PROVIDER ? flow.providerId : null;
    const target = `provider:${flow?.issuer ?? 'unknown'}` as const;
    this.refusals.record({ action: 'sign_in.refuse', place: { tenantId }, origin, target, reason: code });
    const query = new URLSearchParams({ failure: await this.sealer.seal(FAILURE, message, FLOW_MS) });
    if (flow?.tenant) query.set('tenant', flow.tenant);
    if (flow) query.set('next', flow.next);
    return `/console/sign-in?${query.toString()}`;
  }
}
