import type { Settings } from '@berth/contracts';
import { ignoreDeletedOwner, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { audit, type Change, inTenant, type Place } from './audit-log.ts';
import { SETTINGS, TELEMETRY } from './dependencies.ts';
import { type Author, type Origin, type Principal, reachesTenant, stranger } from './principal.ts';
import { type Counted, RepeatCounter } from './repeat-counter.ts';

/** Per tenant, period and node, so that a flood from many addresses cannot fill the audit log. */
const MOST_KINDS = 20;

export interface Refusal {
  action?: 'access.refuse' | 'sign_in.refuse';
  place: Place;
  /** Whoever was refused, if that is known. Only a principal's own tenants learn its name. */
  principal?: Principal | Pick<Author, 'actor' | 'name'>;
  origin: Origin;
  target: Change['target'];
  reason: string;
  /** Whom a sign-in was for. */
  email?: string;
}

function authorOf({ principal, origin, place: { tenantId } }: Refusal): Author {
  if (!principal) return stranger(origin);
  const isForeign = 'tenants' in principal && tenantId !== null && !reachesTenant(principal, tenantId);
  return { actor: principal.actor, name: isForeign ? 'stranger' : principal.name, origin };
}

/** Audits refusals. The first of a kind is stored at once; its repeats become one entry when the period ends. */
@Injectable()
export class Refusals implements OnModuleDestroy {
  readonly #repeats = new RepeatCounter<Refusal>(MOST_KINDS);
  readonly #timer: NodeJS.Timeout;
  #writing = Promise.resolve();

  constructor(
    @Inject(SETTINGS) { limits }: Settings,
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
  ) {
    this.#timer = setInterval(() => this.#endPeriod(), limits.refusal_window_ms);
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.#timer);
    this.#endPeriod();
    await this.#writing;
  }

  record(refusal: Refusal): void {
    const { action, place, principal, origin, target, reason, email } = refusal;
    const kind = [
      action,
      place.id,
      principal?.actor,
      origin.address,
      origin.door,
      target,
      reason,
      email,
    ].join('\n');
    if (this.#repeats.add(place.tenantId ?? '', kind, refusal))
      this.#store({ item: refusal, count: 1, mixed: false });
  }

  #endPeriod(): void {
    for (const counted of this.#repeats.drain()) this.#store(counted);
  }

  /** One at a time, so that refusals never take more than one of the database's connections. */
  #store({ item, count, mixed }: Counted<Refusal>): void {
    const { action = 'access.refuse', place, target, reason, email, origin } = item;
    const various: Change = { action: 'access.refuse', target: 'various:*', details: { reason: 'various' } };
    const write = () =>
      mixed
        ? audit(this.prisma, stranger(origin), inTenant(place.tenantId), { ...various, count })
        : audit(this.prisma, authorOf(item), place, { action, target, details: { reason, email }, count });
    this.#writing = this.#writing
      .then(write)
      .catch(ignoreDeletedOwner)
      .catch((err: unknown) => this.telemetry.log.error({ err }, 'could not audit a refusal'));
  }
}
