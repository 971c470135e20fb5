import {
  BeginCliLogin,
  BegunCliLogin,
  CliLoginRequest,
  CollectedCliLogin,
  Decision,
  LinkSecret,
} from '@berth/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { Origin, SignedIn } from '../../core/principal.ts';
import { From, Who } from '../../core/request-parts.ts';
import { CliLogins } from './cli-logins.service.ts';

@ApiTags('Signing in')
@Controller('v1/cli-logins')
export class CliLoginsController {
  constructor(private readonly logins: CliLogins) {}

  @Post()
  @Operation('Ask to be signed in from a terminal', {
    permission: 'public',
    reply: BegunCliLogin,
    status: 201,
  })
  begin(@From() origin: Origin, @Body({ schema: BeginCliLogin }) { name }: BeginCliLogin) {
    return this.logins.begin(name, origin);
  }

  @Post('collect')
  @Operation("Fetch the terminal's token, once it is approved", {
    permission: 'public',
    reply: CollectedCliLogin,
  })
  collect(@From() origin: Origin, @Body({ schema: LinkSecret }) { secret }: LinkSecret) {
    return this.logins.collect(secret, origin);
  }

  @Get(':code')
  @Operation('See which terminal asks', { permission: 'person', reply: CliLoginRequest })
  describe(@Param('code') code: string) {
    return this.logins.describe(code);
  }

  @Post(':code')
  @Operation('Let a terminal act as you, or refuse it', { permission: 'person' })
  decide(@Who() by: SignedIn, @Param('code') code: string, @Body({ schema: Decision }) { allow }: Decision) {
    return this.logins.decide(by, code, allow);
  }
}
