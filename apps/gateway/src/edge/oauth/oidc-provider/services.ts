import type { Settings } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { Logger } from '@berth/telemetry';
import type { Authenticator } from '../../../accounts/access/authenticator.ts';
import type { Cookies } from '../../../core/cookies.ts';
import type { Keys } from '../../../core/dependencies.ts';
import type { Origins } from '../../../core/origins.ts';
import type { Outbound } from '../../../core/outbound.ts';
import type { Refusals } from '../../../core/refusals.ts';
import type { Grants } from '../grants.service.ts';
import type { Resources } from '../resources.ts';

/** What the code in this folder uses of the gateway. It is loaded late, so Nest cannot inject it. */
export interface Services {
  settings: Settings;
  keys: Keys;
  prisma: PrismaClient;
  log: Logger;
  resources: Resources;
  grants: Grants;
  authenticator: Authenticator;
  cookies: Cookies;
  origins: Origins;
  refusals: Refusals;
  outbound: Outbound;
}
