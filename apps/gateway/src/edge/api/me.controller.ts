import {
  ChangePassword,
  CreateTenant,
  FoundedTenant,
  Login,
  Me,
  OfferedServer,
  pageOf,
  PageQuery,
  UnlinkProvider,
} from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Accounts } from '../../accounts/people/accounts.service.ts';
import { Logins } from '../../accounts/people/logins.service.ts';
import { Tenants } from '../../accounts/tenants/tenants.service.ts';
import { Cookies } from '../../core/cookies.ts';
import { Operation } from '../../core/operation.ts';
import { type Principal, scopesIn, type SignedIn } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { Servers } from '../../servers/servers.service.ts';

@ApiTags('Your account')
@Controller('v1/me')
export class MeController {
  constructor(
    private readonly cookies: Cookies,
    private readonly accounts: Accounts,
    private readonly logins: Logins,
    private readonly tenants: Tenants,
    private readonly servers: Servers,
  ) {}

  @Get()
  @Operation('Describe the token or the login in use', { permission: 'token', reply: Me })
  get(@Who() principal: Principal): Me {
    const { kind, id, name, tenants, projectId, server, login } = principal;
    const tenantId = login ? undefined : tenants.keys().next().value;
    return {
      kind,
      id,
      name,
      scopes: scopesIn(principal, tenantId),
      tenant_id: tenantId ?? null,
      project_id: projectId,
      server: server?.slug ?? null,
      person: login?.person ?? null,
      memberships: [...tenants].flatMap(([tenant, { slug, role, scopes, suspended }]) =>
        role ? [{ tenant: { id: tenant, slug }, role, scopes, suspended }] : [],
      ),
      csrf_token: login?.kind === 'browser' ? this.cookies.csrfTokenFor(login.id) : null,
    };
  }

  @Put('password')
  @Operation('Change your password, which ends your other logins', { permission: 'person' })
  changePassword(@Who() by: SignedIn, @Body({ schema: ChangePassword }) body: ChangePassword) {
    return this.accounts.changePassword(by, body);
  }

  @Post('provider/unlink')
  @Operation('Take the provider off your account, which ends your other logins', { permission: 'person' })
  unlinkProvider(@Who() by: SignedIn, @Body({ schema: UnlinkProvider }) body: UnlinkProvider) {
    return this.accounts.unlinkProvider(by, body);
  }

  @Get('logins')
  @Operation('List the browsers and CLIs in which you are signed in', {
    permission: 'person',
    reply: pageOf(Login),
  })
  listLogins(@Who() by: SignedIn, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.logins.list(by, query);
  }

  @Delete('logins/:id')
  @Operation('End one of them', { permission: 'person' })
  endLogin(@Who() by: SignedIn, @Param('id') id: string) {
    return this.logins.close(by, id);
  }

  @Get('servers')
  @Operation('List the servers that you may connect a client to', {
    permission: 'person',
    reply: pageOf(OfferedServer),
  })
  listServers(@Who() by: SignedIn, @Query({ schema: PageQuery }) query: PageQuery) {
    return this.servers.offeredTo(by, query);
  }

  @Post('tenants')
  @Operation('Create a tenant of your own, where sign-up is open', {
    permission: 'person',
    reply: FoundedTenant,
    status: 201,
  })
  foundTenant(@Who() by: SignedIn, @Body({ schema: CreateTenant }) body: CreateTenant) {
    return this.tenants.found(by, body);
  }
}
