import { Changes } from '@berth/cluster';
import { BerthError, type Invitation, type Settings } from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit, placesOfPerson } from '../../core/audit-log.ts';
import { PRISMA, SETTINGS } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { asAuthor, type Origin } from '../../core/principal.ts';
import { subject } from '../../core/subjects.ts';
import { Invitations, useInvitation } from '../members/invitations.service.ts';
import { scopesOnJoining } from '../members/join-rule.ts';
import { Members, refuseSecondAccount } from '../members/members.service.ts';
import { rememberRemoved, wasRemoved } from '../members/removed-aliases.ts';
import { useLinks } from '../people/links.ts';
import type { Proof } from '../people/logins.service.ts';
import {
  type Account,
  accountWithAddress,
  isMemberOf,
  obstacleToLinking,
  WITH_ACCESS,
} from './existing-accounts.ts';
import type { Answer, Flow } from './provider-flow.ts';

type Transaction = Prisma.TransactionClient;
type Person = Prisma.PersonGetPayload<object>;

/** Someone whom a provider has signed in, and what they came for. */
export interface Arrival {
  flow: Pick<Flow, 'tenant' | 'invitation' | 'next' | 'loginId'>;
  answer: Answer;
}

/** An account that may be theirs. They are not signed in until they prove it, or say that it is not. */
export interface Claim {
  account: Account;
  mayStayApart: boolean;
}

/** What became of a claim. Its stored link is used up in the same transaction. */
export interface Settlement {
  linkId: string;
  /** The account that they have proved theirs. Without it, they stay apart. */
  personId?: string;
}

interface Prospects {
  invitation: Invitation | undefined;
  tenantId: string | undefined;
  isRemoved: boolean;
  mayRegister: boolean;
}

const identityOf = ({ provider, subject: id, email, domain, groups }: Answer) => ({
  providerId: provider.id,
  issuer: provider.issuer,
  subject: id,
  email,
  domain,
  groups,
});

const noAccount = ({ email, provider }: Answer, { isRemoved }: Prospects) =>
  new BerthError(
    'forbidden',
    isRemoved
      ? `${email} was removed from this tenant. Ask one of its owners for an invitation.`
      : `${email} has no account here. Ask a tenant's owner for an invitation, or for its sign-in link. If you have a password, sign in with it and add ${provider.name} to your account.`,
  );

/** Undefined if the account cannot be linked, and they may have one of their own. A member never gets a second. */
function claimTo(account: Account, answer: Answer, prospects: Prospects): Claim | undefined {
  const isMember = isMemberOf(account, prospects.tenantId);
  if (answer.provider.tenantId && !isMember && !prospects.invitation)
    throw noAccount(answer, { ...prospects, isRemoved: true });
  const mayStayApart = prospects.mayRegister && !isMember;
  const obstacle = obstacleToLinking(account, answer);
  if (obstacle && !mayStayApart) throw obstacle;
  return obstacle ? undefined : { account, mayStayApart };
}

/**
 * Decides who a provider's person is here. An e-mail address only suggests an account: Berth has verified
 * none, so anyone could have made an account under a colleague's and be waiting in it.
 */
@Injectable()
export class Identities {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    private readonly invitations: Invitations,
    private readonly members: Members,
    private readonly changes: Changes,
  ) {}

  async admit(arrival: Arrival, origin: Origin): Promise<Proof | Claim> {
    const { flow, answer } = arrival;
    const prospects = await this.#prospectsOf(arrival);
    const own = flow.loginId ? await this.#accountOfLogin(flow.loginId) : undefined;
    const known = await this.#known(this.prisma, answer);
    if (known && own && known.id !== own.id) {
      throw new BerthError(
        'conflict',
        `${answer.provider.name} was not linked: that person already has another account here (${known.email}). You are still signed in as ${own.email}. Choose someone else at the provider, or ask the operator to delete the other account.`,
      );
    }
    if (known) return await this.#enter(arrival, prospects, origin, async () => known);
    if (own && !answer.provider.tenantId) {
      if (!own.passwordHash)
        throw new BerthError(
          'conflict',
          `${answer.provider.name} was not linked: your account already has a provider.`,
        );
      return await this.#enter(arrival, prospects, origin, (tx) => this.#link(tx, own.id, answer, origin));
    }

    const account =
      own && isMemberOf(own, prospects.tenantId) ? own : await accountWithAddress(this.prisma, answer);
    const claim = account && claimTo(account, answer, prospects);
    return (
      claim ??
      (await this.#enter(arrival, prospects, origin, (tx) => this.#register(tx, answer, prospects, origin)))
    );
  }

  async settle(arrival: Arrival, { linkId, personId }: Settlement, origin: Origin): Promise<Proof> {
    const { answer } = arrival;
    const prospects = await this.#prospectsOf(arrival);
    return await this.#enter(arrival, prospects, origin, async (tx) => {
      await useLinks(tx, 'provider', { id: linkId });
      if (await this.#known(tx, answer))
        throw new BerthError('conflict', 'This has been settled in another window. Sign in again.');
      return personId
        ? this.#link(tx, personId, answer, origin)
        : this.#register(tx, answer, prospects, origin);
    });
  }

  async #prospectsOf({ flow, answer }: Arrival): Promise<Prospects> {
    const identity = identityOf(answer);
    const invitation = flow.invitation ? await this.invitations.find(flow.invitation) : undefined;
    const tenant = flow.tenant ? await this.prisma.tenant.findUnique({ where: { slug: flow.tenant } }) : null;
    const fitsRule = tenant !== null && (await scopesOnJoining(this.prisma, tenant, identity)) !== undefined;
    const isRemoved = fitsRule && (await wasRemoved(this.prisma, tenant.id, identity));
    const isOpen = this.settings.signUpOpen && !answer.provider.tenantId;
    return {
      invitation,
      tenantId: tenant?.id,
      isRemoved,
      mayRegister: invitation !== undefined || (fitsRule && !isRemoved) || isOpen,
    };
  }

  async #known(client: Transaction, answer: Answer): Promise<Person | undefined> {
    const { providerId, issuer, subject: id } = identityOf(answer);
    const where = { providerId_issuer_subject: { providerId, issuer, subject: id } };
    return (await client.identity.findUnique({ where, include: { person: true } }))?.person;
  }

  async #accountOfLogin(id: string): Promise<Account> {
    const logins = { some: { id, expiresAt: { gt: new Date() } } };
    const account = await this.prisma.person.findFirst({ where: { logins }, include: WITH_ACCESS });
    if (account) return account;
    throw new BerthError(
      'unauthenticated',
      'Your login ended meanwhile, so nothing was linked. Sign in again.',
    );
  }

  /** Notes what the provider says of the person whom `find` gives, and lets them into the tenant that they came for. */
  async #enter(
    { answer }: Arrival,
    { invitation, tenantId }: Prospects,
    origin: Origin,
    find: (tx: Transaction) => Promise<Person>,
  ): Promise<Proof> {
    const person = await this.prisma.$transaction(async (tx) => {
      let found = await find(tx);
      const { count } = await tx.identity.updateMany({
        where: { personId: found.id },
        data: identityOf(answer),
      });
      if (count === 0)
        throw new BerthError('conflict', 'The provider was unlinked meanwhile. Sign in again.');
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

  /** It takes the place of the account's earlier provider, if there was one. */
  async #link(tx: Transaction, id: string, answer: Answer, origin: Origin): Promise<Person> {
    // Locked, or joining another tenant at the same moment would be missed.
    await tx.$executeRaw`SELECT FROM people WHERE id = ${id} FOR NO KEY UPDATE`;
    const account = await tx.person.findUniqueOrThrow({ where: { id }, include: WITH_ACCESS });
    const obstacle = obstacleToLinking(account, answer);
    if (obstacle) throw obstacle;
    const data = identityOf(answer);
    await tx.identity.upsert({ where: { personId: id }, create: { ...data, personId: id }, update: data });
    await audit(tx, asAuthor(account, origin), await placesOfPerson(tx, id), {
      action: 'person.link',
      target: `person:${id}`,
      details: { issuer: data.issuer },
    });
    return tx.person.update({ where: { id }, data: { homeTenantId: answer.provider.tenantId } });
  }

  /** Owners and tool code know a person by these, and some providers let people choose them. */
  async #rename(tx: Transaction, before: Person, { email, name }: Answer, origin: Origin) {
    const { id } = before;
    await audit(tx, asAuthor(before, origin), await placesOfPerson(tx, id), {
      action: 'person.change',
      target: `person:${id}`,
      details: { email, name },
    });
    return tx.person.update({ where: { id }, data: { email, name } });
  }

  async #register(tx: Transaction, answer: Answer, prospects: Prospects, origin: Origin): Promise<Person> {
    if (!prospects.mayRegister) throw noAccount(answer, prospects);
    const { provider, email, name } = answer;
    const { tenantId, issuer } = provider;
    const identity = { create: identityOf(answer) };
    const person = await tx.person.create({
      data: { id: newId(), email, name, homeTenantId: tenantId, identity },
    });
    if (prospects.tenantId) await refuseSecondAccount(tx, prospects.tenantId, person);
    await audit(
      tx,
      asAuthor(person, origin),
      { tenantId },
      { action: 'person.create', target: `person:${person.id}`, details: { issuer } },
    );
    return person;
  }
}
