import { Changes } from '@berth/cluster';
import { BerthError, type Settings } from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { asAuthor, type Origin } from '../access/principal.ts';
import { subject } from '../access/subjects.ts';
import { audit, placesOfPerson } from '../audit/audit-log.ts';
import { Given } from '../dependencies.ts';
import { newId } from '../ids.ts';
import { Invitations, useInvitation } from '../members/invitations.service.ts';
import { scopesOnJoining } from '../members/join-rule.ts';
import { Members } from '../members/members.service.ts';
import type { Proof } from '../people/logins.service.ts';
import type { Answer, Flow } from './provider-flow.ts';

type Transaction = Prisma.TransactionClient;

/**
 * Decides who a provider's person is here. Never by e-mail address: Berth has verified none, so anyone
 * could have made an account under a colleague's and be waiting in it.
 */
@Injectable()
export class Identities {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly invitations: Invitations,
    private readonly members: Members,
    private readonly changes: Changes,
  ) {}

  async admit(flow: Flow, answer: Answer, origin: Origin): Promise<Proof> {
    const { provider, email, name, domain, groups } = answer;
    const key = { providerId: provider.id, issuer: provider.issuer, subject: answer.subject };
    const invitation = flow.invitation ? await this.invitations.find(flow.invitation) : undefined;
    const tenant = flow.tenant ? await this.prisma.tenant.findUnique({ where: { slug: flow.tenant } }) : null;
    const mayRegister =
      invitation ??
      (tenant && (await scopesOnJoining(this.prisma, tenant, { ...key, domain, groups }))) ??
      (this.settings.signUpOpen && !provider.tenantId);

    const person = await this.prisma.$transaction(async (tx) => {
      const known = await tx.identity.findUnique({
        where: { providerId_issuer_subject: key },
        include: { person: true },
      });
      let found = known?.person ?? (await this.#linked(tx, flow, answer, origin));
      if (!found && !mayRegister) {
        throw new BerthError(
          'forbidden',
          `${email} has no account here. Ask a tenant's owner for an invitation, or for its sign-in link. If you have a password, sign in with it and add ${provider.name} to your account.`,
        );
      }
      found ??= await this.#register(tx, answer, origin);
      const data = { ...key, domain, groups };
      await tx.identity.upsert({
        where: { personId: found.id },
        create: { ...data, personId: found.id },
        update: data,
      });
      if (!found.passwordHash && (found.email !== email || found.name !== name))
        found = await this.#rename(tx, found, answer, origin);
      if (invitation) await useInvitation(tx, invitation, found, origin);
      return found;
    });
    await this.changes.announce(subject.person(person.id));
    if (tenant) await this.members.joinByRule(person.id, tenant.id, origin);
    return { person, method: 'provider' };
  }

  /** A tenant could pose as anyone at its own provider, so only the installation's is added to an account. */
  async #linked(tx: Transaction, { loginId }: Flow, { provider }: Answer, origin: Origin) {
    if (!loginId || provider.tenantId) return undefined;
    const person = await tx.person.findFirst({
      where: { passwordHash: { not: null }, logins: { some: { id: loginId } } },
    });
    if (!person) return undefined;
    await audit(tx, asAuthor(person, origin), await placesOfPerson(tx, person.id), {
      action: 'person.link',
      target: `person:${person.id}`,
      details: { issuer: provider.issuer },
    });
    return person;
  }

  /** Owners and tool code know a person by these, and some providers let people choose them. */
  async #rename(tx: Transaction, before: Proof['person'], { email, name }: Answer, origin: Origin) {
    const { id } = before;
    await audit(tx, asAuthor(before, origin), await placesOfPerson(tx, id), {
      action: 'person.change',
      target: `person:${id}`,
      details: { email, name },
    });
    return tx.person.update({ where: { id }, data: { email, name } });
  }

  async #register(tx: Transaction, { provider, email, name }: Answer, origin: Origin) {
    const { tenantId, issuer } = provider;
    const person = await tx.person.create({ data: { id: newId(), email, name, homeTenantId: tenantId } });
    await audit(
      tx,
      asAuthor(person, origin),
      { tenantId },
      {
        action: 'person.create',
        target: `person:${person.id}`,
        details: { issuer },
      },
    );
    return person;
  }
}
