import {
  Consent,
  ConsentDecision,
  ConsentQuery,
  Destination,
  Grant,
  pageOf,
  PageQuery,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../core/operation.ts';
import type { SignedIn } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { Consents } from './consents.service.ts';
import { Grants } from './grants.service.ts';

@ApiTags('Connected clients')
@Controller('v1')
export class GrantsController {
  constructor(
    private readonly consents: Consents,
    private readonly grants: Grants,
  ) {}

  @Get('consents/:id')
  @Operation('See what a client asks for, in the browser that it opened', {
    permission: 'person',
    reply: Consent,
  })
  describe(
    @Who() by: SignedIn,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Param('id') id: string,
    @Query({ schema: ConsentQuery }) { choice }: ConsentQuery,
  ) {
    return this.consents.describe(by, reply, id, choice);
  }

  @Post('consents/:id')
  @Operation('Allow or deny it, and learn where the browser goes next', {
    permission: 'person',
    reply: Destination,
  })
  decide(
    @Who() by: SignedIn,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Param('id') id: string,
    @Body({ schema: ConsentDecision }) decision: ConsentDecision,
  ) {
    return this.consents.decide(by, reply, id, decision);
  }

  @Get('me/grants')
  @Operation('List the clients that you have allowed', { permission: 'person', reply: pageOf(Grant) })
  list(@Who() by: SignedIn, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.grants.list(by, query);
  }

  @Delete('me/grants/:id')
  @Operation("Revoke one, which ends its client's tokens and streams", { permission: 'person' })
  revoke(@Who() by: SignedIn, @Param('id') id: string) {
    return this.grants.revokeOwn(by, id);
  }
}
