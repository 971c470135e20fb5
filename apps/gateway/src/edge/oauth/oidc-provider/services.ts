import type { Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Authenticator } from '../../../accounts/access/authenticator.ts';
import { Cookies } from '../../../core/cookies.ts';
import { KEYS, type Keys, SETTINGS, TELEMETRY } from '../../../core/dependencies.ts';
import { Origins } from '../../../core/origins.ts';
import { Outbound } from '../../../core/outbound.ts';
import { Refusals } from '../../../core/refusals.ts';
import { Grants } from '../grants.service.ts';
import { Resources } from '../resources.ts';

/** The gateway's services for this folder. Its other files are loaded on demand, so Nest cannot inject into them. */
@Injectable()
export class Services {
  constructor(
    @Inject(SETTINGS) readonly settings: Settings,
    @Inject(KEYS) readonly keys: Keys,
    readonly prisma: PrismaClient,
    @Inject(TELEMETRY) readonly telemetry: Telemetry,
    readonly resources: Resources,
    readonly grants: Grants,
    readonly authenticator: Authenticator,
    readonly cookies: Cookies,
    readonly origins: Origins,
    readonly refusals: Refusals,
    readonly outbound: Outbound,
  ) {}
}
