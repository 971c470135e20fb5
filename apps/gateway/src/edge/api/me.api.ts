import { Injectable } from '@nestjs/common';
import { Accounts } from '../../accounts/people/accounts.service.ts';
import { Logins } from '../../accounts/people/logins.service.ts';
import { Tenants } from '../../accounts/tenants/tenants.service.ts';
import { Cookies } from '../../core/cookies.ts';
import { Handlers } from '../../core/handlers.ts';
import { scopesIn, type TenantAccess } from '../../core/principal.ts';

function presentMembership(id: string, { slug, role, scopes, suspended, groups, projects }: TenantAccess) {
  return role
    ? { tenant: { id, slug }, role, scopes, suspended, groups, projects: Object.fromEntries(projects) }
    : [];
}

@Injectable()
export class MeApi {
  constructor(handlers: Handlers, cookies: Cookies, accounts: Accounts, logins: Logins, tenants: Tenants) {
    handlers.add({
      'GET /v1/me': ({ by }) => {
        const { kind, id, name, projectId, server, login } = by;
        const tenantId = login ? undefined : by.tenants.keys().next().value;
        return {
          kind,
          id,
          name,
          scopes: scopesIn(by, { tenantId }),
          tenant_id: tenantId ?? null,
          project_id: projectId,
          server: server?.slug ?? null,
          person: login?.person ?? null,
          memberships: [...by.tenants].flatMap((entry) => presentMembership(...entry)),
          csrf_token: login?.kind === 'browser' ? cookies.csrfTokenFor(login.id) : null,
        };
      },
      'PUT /v1/me/password': ({ by, body }) => accounts.changePassword(by, body),
      'POST /v1/me/provider/unlink': ({ by, body }) => accounts.unlinkProvider(by, body),
      'GET /v1/me/logins': ({ by, query }) => logins.list(by, query),
      'DELETE /v1/me/logins/:id': ({ by, id }) => logins.close(by, id),
      'POST /v1/me/tenants': ({ by, body }) => tenants.createOwn(by, body),
    });
  }
}
