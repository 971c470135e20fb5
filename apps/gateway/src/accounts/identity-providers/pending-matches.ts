/** A match waits in the database, because a provider's groups may not fit in a cookie. */
import { conflict } from '@berth/contracts';
import type { PrismaClient, Sealer } from '@berth/db';
import { findLink, linkExpired, makeLink } from '../people/links.ts';
import { WITH_ACCESS } from './existing-accounts.ts';
import type { AccountMatch, ProviderSignIn } from './identities.service.ts';
import { FLOW_MS, type ProviderAnswer } from './provider-flow.ts';

const PURPOSE = 'provider claim';

interface StoredMatch extends Omit<ProviderAnswer, 'provider'> {
  providerId: string;
  issuer: string;
  mayStayApart: boolean;
}

/**
 * Only the browser that returned from the provider has this cookie, so nobody can be tricked into confirming
 * an attacker's match.
 */
interface MatchCookie {
  secret: string;
  flow: ProviderSignIn['flow'];
}

export class PendingMatches {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
  ) {}

  /** Resolves to the value of the browser's cookie. */
  async keep({ flow, answer }: ProviderSignIn, { account, mayStayApart }: AccountMatch): Promise<string> {
    const { provider, ...profile } = answer;
    const payload = {
      ...profile,
      providerId: provider.id,
      issuer: provider.issuer,
      mayStayApart,
    } satisfies StoredMatch;
    const { secret } = await makeLink(this.prisma, {
      purpose: 'provider',
      lifetimeMs: FLOW_MS,
      createdBy: 'stranger',
      personId: account.id,
      payload,
    });
    const held: MatchCookie = {
      secret,
      flow: { tenant: flow.tenant, invitation: flow.invitation, next: flow.next },
    };
    return await this.sealer.seal(PURPOSE, JSON.stringify(held), FLOW_MS);
  }

  async find(cookie: string | undefined): Promise<ProviderSignIn & AccountMatch & { linkId: string }> {
    const text = cookie && (await this.sealer.unseal(PURPOSE, cookie));
    if (!text) throw linkExpired('provider');
    const { secret, flow } = JSON.parse(text) as MatchCookie;
    const link = await findLink(this.prisma, 'provider', secret);
    const { providerId, issuer, mayStayApart, ...profile } = link.payload as unknown as StoredMatch;
    const provider = await this.prisma.provider.findUnique({ where: { id: providerId, issuer } });
    if (!provider) throw conflict('The provider has been changed meanwhile. Try again.');
    const account = await this.prisma.person.findUniqueOrThrow({
      where: { id: link.personId ?? '' },
      include: WITH_ACCESS,
    });
    return { linkId: link.id, flow, answer: { ...profile, provider }, account, mayStayApart };
  }
}
