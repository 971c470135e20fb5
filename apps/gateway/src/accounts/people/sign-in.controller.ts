import { AskReset, NewAccount, OneTimeLink, ResetPassword, SetUp, SignIn } from '@berth/contracts';
import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Cookies } from '../../core/cookies.ts';
import { Operation } from '../../core/operation.ts';
import type { Actor, Origin, SignedIn } from '../../core/principal.ts';
import { From, Who } from '../../core/request-parts.ts';
import { Accounts } from './accounts.service.ts';
import { Logins } from './logins.service.ts';

const Reply = () => Res({ passthrough: true });

/** A form on another site cannot post JSON, and its scripts get no CORS. So it cannot sign anyone in. */
@ApiTags('Signing in')
@Controller('v1')
export class SignInController {
  constructor(
    private readonly accounts: Accounts,
    private readonly logins: Logins,
    private readonly cookies: Cookies,
  ) {}

  @Post('sign-in')
  @Operation('Sign in with a password, and get a cookie', { permission: 'public' })
  async signIn(@From() origin: Origin, @Body({ schema: SignIn }) body: SignIn, @Reply() reply: FastifyReply) {
    await this.logins.signInBrowser(reply, await this.accounts.signIn(body, origin), origin);
  }

  @Post('sign-up')
  @Operation('Make an account and sign in, where sign-up is open', { permission: 'public' })
  async signUp(
    @From() origin: Origin,
    @Body({ schema: NewAccount }) body: NewAccount,
    @Reply() reply: FastifyReply,
  ) {
    await this.logins.signInBrowser(reply, await this.accounts.signUp(body, origin), origin);
  }

  @Post('sign-out')
  @Operation('End the login in use', { permission: 'person' })
  async signOut(@Who() by: SignedIn, @Reply() reply: FastifyReply) {
    await this.logins.close(by, by.login.id);
    this.cookies.clear(reply, 'login');
  }

  @Post('setup/links')
  @Operation('Make a link that creates the first operator', {
    permission: 'operator',
    reply: OneTimeLink,
    status: 201,
  })
  makeSetupLink(@Who() by: Actor) {
    return this.accounts.makeSetupLink(by);
  }

  @Post('setup')
  @Operation('Create the first operator, and sign in', { permission: 'public' })
  async setUp(@From() origin: Origin, @Body({ schema: SetUp }) body: SetUp, @Reply() reply: FastifyReply) {
    await this.logins.signInBrowser(reply, await this.accounts.setUp(body, origin), origin);
  }

  @Post('password-reset/links')
  @Operation('Make a link that resets a password', {
    permission: 'operator',
    reply: OneTimeLink,
    status: 201,
  })
  makeResetLink(@Who() by: Actor, @Body({ schema: AskReset }) { email }: AskReset) {
    return this.accounts.makeResetLink(by, email);
  }

  @Post('password-reset')
  @Operation('Choose a new password, and sign in', { permission: 'public' })
  async reset(
    @From() origin: Origin,
    @Body({ schema: ResetPassword }) body: ResetPassword,
    @Reply() reply: FastifyReply,
  ) {
    await this.logins.signInBrowser(reply, await this.accounts.reset(body, origin), origin);
  }
}
