import {
  AcceptInvitation,
  BerthError,
  CreatedInvitation,
  Invitation,
  Invite,
  LinkSecret,
  pageOf,
  PageQuery,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../core/operation.ts';
import { type Actor, isSignedIn, type Origin } from '../../core/principal.ts';
import { From, Who } from '../../core/request-parts.ts';
import { Logins } from '../people/logins.service.ts';
import { Invitations } from './invitations.service.ts';

@ApiTags('Members')
@Controller('v1')
export class InvitationsController {
  constructor(
    private readonly invitations: Invitations,
    private readonly logins: Logins,
  ) {}

  @Post('tenants/:tid/invitations')
  @Operation('Make a link that lets one person join', {
    permission: 'owner',
    reply: CreatedInvitation,
    status: 201,
  })
  create(@Who() by: Actor, @Param('tid') tid: string, @Body({ schema: Invite }) body: Invite) {
    return this.invitations.create(by, tid, body);
  }

  @Get('tenants/:tid/invitations')
  @Operation('List open invitations', { permission: 'owner', reply: pageOf(Invitation) })
  list(@Param('tid') tid: string, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.invitations.list(tid, query);
  }

  @Delete('tenants/:tid/invitations/:id')
  @Operation('Withdraw an invitation', { permission: 'owner' })
  withdraw(@Who() by: Actor, @Param('tid') tid: string, @Param('id') id: string) {
    return this.invitations.withdraw(by, tid, id);
  }

  @Post('invitations/inspect')
  @Operation('See what an invitation offers', { permission: 'public', reply: Invitation })
  inspect(@Body({ schema: LinkSecret }) { secret }: LinkSecret) {
    return this.invitations.find(secret);
  }

  @Post('invitations/accept')
  @Operation('Join, as the person who is signed in or with a new account', { permission: 'public' })
  async accept(
    @Who() by: Actor | undefined,
    @From() origin: Origin,
    @Body({ schema: AcceptInvitation }) { secret, account }: AcceptInvitation,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    if (account)
      await this.logins.signInBrowser(
        reply,
        await this.invitations.acceptWithNewAccount(secret, account, origin),
        origin,
      );
    else if (isSignedIn(by)) await this.invitations.accept(by, secret);
    else throw new BerthError('unauthenticated', 'Sign in first, or send `account` to make one.');
  }
}
