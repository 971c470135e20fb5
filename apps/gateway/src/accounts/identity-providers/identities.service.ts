import { Changes } from '@berth/cluster';
import { conflict, forbidden, type Invitation, type Settings, unauthenticated } from '@berth/contracts';
import { type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, auditPerson, inTenant } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { asAuthor, type Origin } from '../../core/principal.ts';
import { Invitations, useInvitation } from '../members/invitations.service.ts';
import { ruleThatAdmits } from '../members/join-rule.ts';
import { Members } from '../members/members.service.ts';
import { rememberRemoved, wasRemoved } from '../members/removed-aliases.ts';
import { useLinks } from '../people/links.ts';
import type { VerifiedPerson } from '../people/logins.service.ts';
import {
  type Account,
  accountWithAddress,
  isMemberOf,
  obstacleToLinking,
  WITH_ACCESS,
} from './existing-accounts.ts';
import type { Flow, ProviderAnswer } from './provider-flow.ts';
import { refuseSecondAccount } from '../access/add-member.ts';

type Person = Prisma.PersonGetPayload<object>;

/** A person who has returned from a provider, with the request that began the sign-in. */
export interface ProviderSignIn {
  flow: Pick<Flow, 'tenant' | 'invitation' | 'next' | 'loginId'>;
  answer: ProviderAnswer;
}

/** An existing account that may be the person's. Before signing in, they must prove that or ask for a separate one. */
export interface AccountMatch {
  account: Account;
  mayStayApart: boolean;
}

/** How a match was resolved. Its stored link is deleted in the same transaction. */
export interface MatchOutcome {
  linkId: string;
  /** The account that they proved is theirs. Without it, they get a separate account. */
  personId?: string;
}

interface Eligibility {
  invitation: Invitation | undefined;
  tenantId: string | undefined;
  isRemoved: boolean;
  mayRegister: boolean;
}

const identityOf = ({ provider, subject: id, email, domain, groups }: ProviderAnswer) => ({
  providerId: provider.id,
  issuer: provider.issuer,
  subject: id,
  email,
  domain,
  groups,
});

const noAccount = ({ email, provider }: ProviderAnswer, { isRemoved }: Eligibility) =>
  forbidden(
    isRemoved
      ? `${email} was removed from this tenant. Ask one of its owners for an invitation.`
      : `${email} has no account here. Ask a tenant's owner for an invitation, or for its sign-in link. If you have a password, sign in with it and add ${provider.name} to your account.`,
  );

/** Undefined if the account cannot be linked and the person may get a separate one. A member never gets a second account. */
function matchWith(
  account: Account,
  answer: ProviderAnswer,
  eligibility: Eligibility,
): AccountMatch | undefined {
  const isMember = isMemberOf(account, eligibility.tenantId);
  if (answer.provider.tenantId && !isMember && !eligibility.invitation)
    throw noAccount(answer, { ...eligibility, isRemoved: true });
  const mayStayApart = eligibility.mayRegister && !isMember;
  const obstacle = obstacleToLinking(account, answer);
  if (obstacle && !mayStayApart) throw obstacle;
  return obstacle ? undefined : { account, mayStayApart };
}

/**
 * Maps a provider's user to an account. An e-mail address only suggests an account: Berth verifies no
 * addresses, so an attacker could have registered a colleague's address in advance.
 */
@Injectable()
export class Identities {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly invitations: Invitations,
    private readonly members: Members,
    private readonly changes: Changes,
  ) {}

  async admit(signIn: ProviderSignIn, origin: Origin): Promise<VerifiedPerson | AccountMatch> {
    const { flow, answer } = signIn;
    const eligibility = await this.#eligibilityOf(signIn);
    const own = flow.loginId ? await this.#accountOfLogin(flow.loginId) : undefined;
    const known = await this.#known(this.prisma, answer);
    if (known && own && known.id !== own.id) {
      throw conflict(
        `${answer.provider.name} was not linked: that person already has another account here (${known.email}). You are still signed in as ${own.email}. Choose someone else at the provider, or ask the operator to delete the other account.`,
      );
    }
    if (known) return await this.#complete(signIn, eligibility, origin, async () => known);
    if (own && !answer.provider.tenantId) {
      if (!own.passwordHash)
        throw conflict(`${answer.provider.name} was not linked: your account already has a provider.`);
      return await this.#complete(signIn, eligibility, origin, (tx) =>
        this.#link(tx, own.id, answer, origin),
      );
    }

    const account =
      own && isMemberOf(own, eligibility.tenantId) ? own : await accountWithAddress(this.prisma, answer);
    const match = account && matchWith(account, answer, eligibility);
    return (
      match ??
      (await this.#complete(signIn, eligibility, origin, (tx) =>
        this.#register(tx, answer, eligibility, origin),
      ))
    );
  }

  async settle(
    signIn: ProviderSignIn,
    { linkId, personId }: MatchOutcome,
    origin: Origin,
  ): Promise<VerifiedPerson> {
    const { answer } = signIn;
    const eligibility = await this.#eligibilityOf(signIn);
    return await this.#complete(signIn, eligibility, origin, async (tx) => {
      await useLinks(tx, 'provider', { id: linkId });
      if (await this.#known(tx, answer))
        throw conflict('This has been settled in another window. Sign in again.');
      return personId
        ? this.#link(tx, personId, answer, origin)
        : this.#register(tx, answer, eligibility, origin);
    });
  }

  async #eligibilityOf({ flow, answer }: ProviderSignIn): Promise<Eligibility> {
    const identity = identityOf(answer);
    const invitation = flow.invitation ? await this.invitations.find(flow.invitation) : undefined;
    const tenant = flow.tenant ? await this.prisma.tenant.findUnique({ where: { slug: flow.tenant } }) : null;
    const fitsRule = tenant !== null && (await ruleThatAdmits(this.prisma, tenant, identity)) !== undefined;
    const isRemoved = fitsRule && (await wasRemoved(this.prisma, tenant.id, identity));
    const isOpen = this.settings.signUpOpen && !answer.provider.tenantId;
    return {
      invitation,
      tenantId: tenant?.id,
      isRemoved,
      mayRegister: invitation !== undefined || (fitsRule && !isRemoved) || isOpen,
    };
  }

  async #known(client: Transaction, answer: ProviderAnswer): Promise<Person | undefined> {
    const { providerId, issuer, subject: id } = identityOf(answer);
    const where = { providerId_issuer_subject: { providerId, issuer, subject: id } };
    return (await client.identity.findUnique({ where, include: { person: true } }))?.person;
  }

  async #accountOfLogin(id: string): Promise<Account> {
    const logins = { some: { id, expiresAt: { gt: new Date() } } };
    const account = await this.prisma.person.findFirst({ where: { logins }, include: WITH_ACCESS });
    if (account) return account;
    throw unauthenticated('Your login ended meanwhile, so nothing was linked. Sign in again.');
  }

  /** Stores the provider's claims for the person that `find` returns, and adds them to the tenant that they asked for. */
  async #complete(
    { answer }: ProviderSignIn,
    { invitation, tenantId }: Eligibility,
    origin: Origin,
    find: (tx: Transaction) => Promise<Person>,
  ): Promise<VerifiedPerson> {
    const person = await this.prisma.$transaction(async (tx) => {
      let found = await find(tx);
      const { count } = await tx.identity.updateMany({
        where: { personId: found.id },
        data: identityOf(answer),
      });
      if (count === 0) throw conflict('The provider was unlinked meanwhile. Sign in again.');
      if (!found.passwordHash && (found.email !== answer.email || found.name !== answer.name))
        found = await this.#rename(tx, found, answer, origin);
      await rememberRemoved(tx, found.id);
      if (invitation) await useInvitation(tx, invitation, found, origin);
      return found;
    });
    await this.changes.announce(subject.person(person.id));
    if (tenantId) await this.members.joinByRule(person.id, tenantId, origin);
    return { person, method: 'provider' };
  }

  /** Replaces the account's earlier provider, if it had one. */
  async #link(tx: Transaction, id: string, answer: ProviderAnswer, origin: Origin): Promise<Person> {
    // The lock makes this see a membership of another tenant that is being added at the same moment.
    await tx.$executeRaw`SELECT FROM people WHERE id = ${id} FOR NO KEY UPDATE`;
    const account = await tx.person.findUniqueOrThrow({ where: { id }, include: WITH_ACCESS });
    const obstacle = obstacleToLinking(account, answer);
    if (obstacle) throw obstacle;
    const data = identityOf(answer);
    await tx.identity.upsert({ where: { personId: id }, create: { ...data, personId: id }, update: data });
    await auditPerson(tx, asAuthor(account, origin), id, 'person.link', { issuer: data.issuer });
    return tx.person.update({ where: { id }, data: { homeTenantId: answer.provider.tenantId } });
  }

  /** Audited, because owners and tool code identify a person by e-mail and name, which some providers let people edit. */
  async #rename(tx: Transaction, before: Person, { email, name }: ProviderAnswer, origin: Origin) {
    const { id } = before;
    await auditPerson(tx, asAuthor(before, origin), id, 'person.change', { email, name });
    return tx.person.update({ where: { id }, data: { email, name } });
  }

  async #register(
    tx: Transaction,
    answer: ProviderAnswer,
    eligibility: Eligibility,
    origin: Origin,
  ): Promise<Person> {
    if (!eligibility.mayRegister) throw noAccount(answer, eligibility);
    const { provider, email, name } = answer;
    const { tenantId, issuer } = provider;
    const identity = { create: identityOf(answer) };
    const person = await tx.person.create({
      data: { id: newId(), email, name, homeTenantId: tenantId, identity },
    });
    if (eligibility.tenantId) await refuseSecondAccount(tx, eligibility.tenantId, person);
    await audit(tx, asAuthor(person, origin), inTenant(tenantId), {
      action: 'person.create',
      target: `person:${person.id}`,
      details: { issuer },
    });
    return person;
  }
}
