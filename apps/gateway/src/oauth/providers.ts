import { AuthorizationServer } from './authorization-server.ts';
import { Challenges } from './challenges.ts';
import { Consents } from './consents.service.ts';
import { ExternalCallers } from './external/external-callers.ts';
import { GrantAccess } from './grant-access.ts';
import { Grants } from './grants.service.ts';
import { Resources } from './resources.ts';
import { OAuthRoutes } from './routes.ts';

export const OAUTH = [
  AuthorizationServer,
  Challenges,
  Consents,
  ExternalCallers,
  GrantAccess,
  Grants,
  OAuthRoutes,
  Resources,
];
