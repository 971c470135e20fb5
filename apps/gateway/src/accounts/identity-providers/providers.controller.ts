import { Provider, SetProvider } from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { Actor } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { Providers } from './providers.service.ts';

@ApiTags('Providers')
@Controller('v1')
export class ProvidersController {
  constructor(private readonly providers: Providers) {}

  @Get('provider')
  @Operation("Get the installation's OpenID Connect provider", { permission: 'operator', reply: Provider })
  get() {
    return this.providers.get(null);
  }

  @Put('provider')
  @Operation("Set the installation's provider", { permission: 'operator', reply: Provider })
  set(@Who() by: Actor, @Body({ schema: SetProvider }) body: SetProvider) {
    return this.providers.set(by, null, body);
  }

  @Delete('provider')
  @Operation("Remove the installation's provider", { permission: 'operator' })
  delete(@Who() by: Actor) {
    return this.providers.delete(by, null);
  }

  @Get('tenants/:tid/provider')
  @Operation("Get the tenant's own provider", { permission: 'owner', reply: Provider })
  getOwn(@Param('tid') tid: string) {
    return this.providers.get(tid);
  }

  @Put('tenants/:tid/provider')
  @Operation("Set the tenant's own provider", { permission: 'owner', reply: Provider })
  setOwn(@Who() by: Actor, @Param('tid') tid: string, @Body({ schema: SetProvider }) body: SetProvider) {
    return this.providers.set(by, tid, body);
  }

  @Delete('tenants/:tid/provider')
  @Operation("Remove the tenant's own provider", { permission: 'owner' })
  deleteOwn(@Who() by: Actor, @Param('tid') tid: string) {
    return this.providers.delete(by, tid);
  }
}
