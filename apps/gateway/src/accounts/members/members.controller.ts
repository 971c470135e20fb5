import { ChangeMember, JoinRule, Member, pageOf, PageQuery } from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Patch, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Operation } from '../../core/operation.ts';
import type { Actor } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { Members } from './members.service.ts';

const names = z.array(z.string());
const Rule = z.object({ domains: names, groups: names, scopes: names });

@ApiTags('Members')
@Controller('v1/tenants/:tid')
export class MembersController {
  constructor(private readonly members: Members) {}

  @Get('members')
  @Operation('List members', { permission: 'owner', reply: pageOf(Member) })
  list(@Param('tid') tid: string, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.members.list(tid, query);
  }

  @Patch('members/:id')
  @Operation("Change a member's role or scopes", { permission: 'owner', reply: Member })
  change(
    @Who() by: Actor,
    @Param('tid') tid: string,
    @Param('id') id: string,
    @Body({ schema: ChangeMember }) body: ChangeMember,
  ) {
    return this.members.change(by, tid, id, body);
  }

  @Delete('members/:id')
  @Operation('Remove a member, with their tokens and grants', { permission: 'owner' })
  remove(@Who() by: Actor, @Param('tid') tid: string, @Param('id') id: string) {
    return this.members.remove(by, tid, id);
  }

  @Get('join-rule')
  @Operation('See who joins with no invitation', { permission: 'owner', reply: Rule })
  joinRule(@Param('tid') tid: string) {
    return this.members.joinRule(tid);
  }

  @Put('join-rule')
  @Operation("Let a provider's domains or groups join as users", { permission: 'owner', reply: Rule })
  setJoinRule(@Who() by: Actor, @Param('tid') tid: string, @Body({ schema: JoinRule }) body: JoinRule) {
    return this.members.setJoinRule(by, tid, body);
  }
}
