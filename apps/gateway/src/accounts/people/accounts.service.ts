import { Changes } from '@berth/cluster';
import {
  BerthError,
  type ChangePassword,
  conflict,
  forbidden,
  invalid,
  type NewAccount,
  notFound,
  type OneTimeLink,
  type ResetPassword,
  type Settings,
  type SetUp,
  type SignIn,
  type UnlinkProvider,
} from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { subject } from '../../core/access-changes.ts';
import { audit, auditPerson, INSTALLATION, placesOfPerson } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { type Actor, asAuthor, type Author, type Origin, type SignedIn } from '../../core/principal.ts';
import { Refusals } from '../../core/refusals.ts';
import { findLink, makeLink, useLinks } from './links.ts';
import { type VerifiedPerson, wrongPassword } from './logins.service.ts';
import { hashPassword, isPassword } from './passwords.ts';
import { SignInThrottle } from './sign-in-throttle.ts';
import { addMember } from '../access/add-member.ts';

/** Hashing is slow, so it is done before the transaction begins. */
export async function prepareAccount({ email, name, password }: NewAccount, operator = false) {
  const person = {
    id: newId(),
    email,
    name,
    operator,
    signInName: email,
    passwordHash: await hashPassword(password),
  };
  return async (tx: Transaction, origin: Origin): Promise<VerifiedPerson['person']> => {
    const { count } = await tx.person.createMany({ data: person, skipDuplicates: true });
    if (count === 0) throw conflict(`There is already an account for ${email}. Sign in to it.`);
    await audit(tx, asAuthor(person, origin), INSTALLATION, {
      action: 'person.create',
      target: `person:${person.id}`,
      details: { operator },
    });
    return person;
  };
}

async function endOtherLogins(tx: Transaction, personId: string, loginId: string | undefined): Promise<void> {
  await tx.login.deleteMany({ where: { personId, id: { not: loginId } } });
  await tx.link.deleteMany({ where: { personId } });
}

/** Resolves to whether the person had a provider. The caller must also end the person's other logins. */
async function removeProvider(tx: Transaction, personId: string): Promise<boolean> {
  await tx.person.update({ where: { id: personId }, data: { homeTenantId: null } });
  return (await tx.identity.deleteMany({ where: { personId } })).count > 0;
}

@Injectable()
export class Accounts {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly throttle: SignInThrottle,
    private readonly refusals: Refusals,
    private readonly changes: Changes,
  ) {}

  async needsSetup(client: Transaction = this.prisma): Promise<boolean> {
    return (await client.person.count({ where: { operator: true }, take: 1 })) === 0;
  }

  async makeSetupLink(by: Actor, ownerOf?: string): Promise<OneTimeLink> {
    if (!(await this.needsSetup()))
      throw conflict('Berth has an operator. `berth reset-password` recovers a lost password.');
    const tenant = ownerOf ? await this.prisma.tenant.findUnique({ where: { slug: ownerOf } }) : undefined;
    if (tenant === null) throw notFound(`owner_of: there is no tenant "${ownerOf}".`);
    return this.#makeLink(by, 'setup', { tenantId: tenant?.id });
  }

  async checkLink(purpose: 'setup' | 'reset', secret: string): Promise<void> {
    await findLink(this.prisma, purpose, secret);
  }

  async setUp({ secret, ...account }: SetUp, origin: Origin): Promise<VerifiedPerson> {
    const { tenantId } = await findLink(this.prisma, 'setup', secret);
    const create = await prepareAccount(account, true);
    const person = await this.prisma.$transaction(async (tx) => {
      // Each start of Berth printed another set-up link, so all of them are deleted.
      await useLinks(tx, 'setup', {});
      const created = await create(tx, origin);
      if (tenantId)
        await addMember(tx, created, origin, { tenantId, role: 'owner', scopes: [], through: 'setup' });
      return created;
    });
    return { person, method: 'link' };
  }

  async signUp(account: NewAccount, origin: Origin): Promise<VerifiedPerson> {
    if (!this.settings.signUpOpen) {
      this.refusals.record({ place: INSTALLATION, origin, target: 'person:new', reason: 'sign_up_closed' });
      throw forbidden("Sign-up is closed. Ask one of a tenant's owners for an invitation.");
    }
    await this.throttle.count(origin.address, 'sign-up');
    const create = await prepareAccount(account);
    return { person: await this.prisma.$transaction((tx) => create(tx, origin)), method: 'password' };
  }

  async signIn({ email, password }: SignIn, origin: Origin): Promise<VerifiedPerson> {
    const person = await this.#verify(email, password, origin);
    if (person) return { person, method: 'password', passwordHash: person.passwordHash };
    throw wrongPassword();
  }

  async makeResetLink(by: Actor, email: string): Promise<OneTimeLink> {
    const person = await this.prisma.person.findUnique({ where: { signInName: email } });
    if (!person) throw notFound(`Nobody signs in as ${email} with a password.`);
    return this.#makeLink(by, 'reset', { personId: person.id });
  }

  async reset({ secret, password }: ResetPassword, origin: Origin): Promise<VerifiedPerson> {
    const { id, personId } = await findLink(this.prisma, 'reset', secret);
    const person = await this.prisma.person.findUniqueOrThrow({ where: { id: personId ?? '' } });
    await this.#setPassword(asAuthor(person, origin), person.id, password, { link: id });
    if (person.signInName) await this.throttle.forget(person.signInName);
    return { person, method: 'link' };
  }

  async changePassword(by: SignedIn, { current, password }: ChangePassword): Promise<void> {
    await this.#requirePassword(by, current);
    await this.#setPassword(by, by.id, password, { login: by.login.id });
  }

  /** Ends the other logins, which may have come through the provider: the account can now join other tenants. */
  async unlinkProvider(by: SignedIn, { current }: UnlinkProvider): Promise<void> {
    await this.#requirePassword(by, current);
    await this.prisma.$transaction(async (tx) => {
      if (!(await removeProvider(tx, by.id))) throw notFound('Your account has no provider.');
      await endOtherLogins(tx, by.id, by.login.id);
      await auditPerson(tx, by, by.id, 'person.unlink');
    });
    await this.changes.announce(subject.person(by.id));
  }

  async #requirePassword(by: SignedIn, current: string): Promise<void> {
    const { email, has_password } = by.login.person;
    if (!has_password) throw conflict('You sign in through a provider, and have no password here.');
    if (!(await this.#verify(email, current, by.origin))) {
      throw invalid('current: is not your password.', {
        errors: [{ field: 'current', message: 'is not your password' }],
      });
    }
  }

  /** `email` is audited only if it names an account or is a valid address: it may be a password typed in the wrong field. */
  async #verify(email: string, password: string, origin: Origin) {
    const person = await this.prisma.person.findUnique({ where: { signInName: email } });
    const refuse = async (reason: string) => {
      const target = `person:${person?.id ?? 'unknown'}` as const;
      const named = person?.email ?? z.email().safeParse(email).data;
      for (const place of person ? await placesOfPerson(this.prisma, person.id) : [INSTALLATION])
        this.refusals.record({ action: 'sign_in.refuse', place, origin, target, reason, email: named });
    };
    const isRight = await this.throttle
      .guess(origin.address, email, () => isPassword(person?.passwordHash, password))
      .catch(async (error: unknown) => {
        if (error instanceof BerthError) await refuse('throttled');
        throw error;
      });
    if (isRight && person) return person;
    await refuse(person ? 'wrong_password' : 'no_account');
    return undefined;
  }

  /** Whoever knew the old password is signed out, everywhere but in the login that made the change. */
  async #setPassword(
    by: Author,
    personId: string,
    password: string,
    through: { link?: string; login?: string },
  ) {
    const passwordHash = await hashPassword(password);
    await this.prisma.$transaction(async (tx) => {
      if (through.link) await useLinks(tx, 'reset', { id: through.link });
      await tx.person.update({ where: { id: personId }, data: { passwordHash } });
      await endOtherLogins(tx, personId, through.login);
      // Someone who knew the old password could have linked their own identity at the provider.
      const unlinked = through.link && (await removeProvider(tx, personId));
      await auditPerson(
        tx,
        by,
        personId,
        through.link ? 'password.reset' : 'password.change',
        unlinked ? { provider_removed: true } : {},
      );
    });
    await this.changes.announce(subject.person(personId));
  }

  #makeLink(
    by: Actor,
    purpose: 'setup' | 'reset',
    { personId, tenantId }: { personId?: string; tenantId?: string },
  ): Promise<OneTimeLink> {
    const { publicUrl, limits } = this.settings;
    return this.prisma.$transaction(async (tx) => {
      const { secret, link } = await makeLink(tx, {
        purpose,
        personId,
        tenantId,
        createdBy: by.actor,
        lifetimeMs: limits.link_ms,
      });
      await audit(tx, by, personId ? await placesOfPerson(tx, personId) : INSTALLATION, {
        action: personId ? 'password.link' : 'setup.link',
        target: `person:${personId ?? 'operator'}`,
      });
      return { url: `${publicUrl}/console/${purpose}#${secret}`, expires_at: link.expiresAt.toISOString() };
    });
  }
}
