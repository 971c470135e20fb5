import {
  type BegunCliLogin,
  BerthError,
  type CliLoginRequest,
  type CollectedCliLogin,
  forbidden,
  notFound,
  type Settings,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { customAlphabet } from 'nanoid';
import { auditPerson } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import type { Origin, SignedIn } from '../../core/principal.ts';
import { findLink, unexpired, makeLink, useLinks } from './links.ts';
import { Logins } from './logins.service.ts';
import { SignInThrottle } from './sign-in-throttle.ts';

const LIFETIME_MS = 600_000;
/** No vowels, so that a code never spells a word. */
const letters = customAlphabet('BCDFGHJKLMNPQRSTVWXZ', 5);

type StoredRequest = Omit<CliLoginRequest, 'code'>;

/**
 * `berth login` starts a request, a person approves it in any browser, and the CLI fetches the token. This
 * works over SSH too.
 */
@Injectable()
export class CliLogins {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly logins: Logins,
    private readonly throttle: SignInThrottle,
  ) {}

  async begin(name: string, { address }: Origin): Promise<BegunCliLogin> {
    await this.throttle.count(address, 'cli');
    const code = `${letters()}-${letters()}`;
    const { secret, link } = await makeLink(this.prisma, {
      id: code,
      purpose: 'cli',
      lifetimeMs: LIFETIME_MS,
      createdBy: 'stranger',
      payload: { name, address } satisfies StoredRequest,
    });
    const url = `${this.settings.publicUrl}/console/cli/${code}`;
    return { code, url, secret, expires_at: link.expiresAt.toISOString() };
  }

  async describe(code: string): Promise<CliLoginRequest> {
    const link = await this.prisma.link.findUnique({ where: this.#undecided(code) });
    if (!link) throw this.#noSuchRequest();
    return { code, ...(link.payload as StoredRequest) };
  }

  async decide(by: SignedIn, code: string, allow: boolean): Promise<void> {
    // Otherwise a CLI login could approve its own successor, and never expire.
    if (by.login.kind !== 'browser') throw forbidden('A login is approved in a browser.');
    const { name, address } = await this.describe(code);
    await this.prisma.$transaction(async (tx) => {
      const where = this.#undecided(code);
      const { count } = await (allow
        ? tx.link.updateMany({ where, data: { personId: by.id } })
        : tx.link.deleteMany({ where }));
      if (count === 0) throw this.#noSuchRequest();
      await auditPerson(tx, by, by.id, allow ? 'sign_in.approve' : 'sign_in.deny', { name, address });
    });
  }

  async collect(secret: string, origin: Origin): Promise<CollectedCliLogin> {
    const { id, personId, payload } = await findLink(this.prisma, 'cli', secret);
    if (!personId) return { token: null };
    const token = await this.prisma.$transaction(async (tx) => {
      await useLinks(tx, 'cli', { id });
      const person = await tx.person.findUniqueOrThrow({ where: { id: personId } });
      return this.logins.open(tx, { person, method: 'browser' }, origin, {
        kind: 'cli',
        name: (payload as StoredRequest).name,
      });
    });
    return { token };
  }

  #undecided(code: string) {
    return { id: code, personId: null, ...unexpired('cli') };
  }

  #noSuchRequest(): BerthError {
    return notFound('No terminal is waiting under this code. Run `berth login` again.');
  }
}
