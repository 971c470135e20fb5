/** A claim waits in the database, because a provider's groups may not fit in a cookie. */
import { BerthError } from '@berth/contracts';
import type { PrismaClient, Sealer } from '@berth/db';
import { deadLink, findLink, makeLink } from '../people/links.ts';
import { WITH_ACCESS } from './existing-accounts.ts';
import type { Arrival, Claim } from './identities.service.ts';
import { type Answer, FLOW_MS } from './provider-flow.ts';

const PURPOSE = 'provider claim';

interface Terms extends Omit<Answer, 'provider'> {
  providerId: string;
  issuer: string;
  mayStayApart: boolean;
}

/** Only the browser that the provider answered holds this, so nobody can be led to prove a stranger's claim. */
interface Held {
  secret: string;
  flow: Arrival['flow'];
}

export class PendingClaims {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
  ) {}

  /** Resolves to the value of the browser's cookie. */
  async keep({ flow, answer }: Arrival, { account, mayStayApart }: Claim): Promise<string> {
    const { provider, ...profile } = answer;
    const terms = {
      ...profile,
      providerId: provider.id,
      issuer: provider.issuer,
      mayStayApart,
    } satisfies Terms;
    const { secret } = await makeLink(this.prisma, {
      purpose: 'provider',
      lifetimeMs: FLOW_MS,
      createdBy: 'stranger',
      personId: account.id,
      terms,
    });
    const held: Held = {
      secret,
      flow: { tenant: flow.tenant, invitation: flow.invitation, next: flow.next },
    };
    return await this.sealer.seal(PURPOSE, JSON.stringify(held), FLOW_MS);
  }

  async find(cookie: string | undefined): Promise<Arrival & Claim & { linkId: string }> {
    const text = cookie && (await this.sealer.unseal(PURPOSE, cookie));
    if (!text) throw deadLink('provider');
    const { secret, flow } = JSON.parse(text) as Held;
    const link = await findLink(this.prisma, 'provider', secret);
    const { providerId, issuer, mayStayApart, ...profile } = link.terms as unknown as Terms;
    const provider = await this.prisma.provider.findUnique({ where: { id: providerId, issuer } });
    if (!provider) throw new BerthError('conflict', 'The provider has been changed meanwhile. Try again.');
    const account = await this.prisma.person.findUniqueOrThrow({
      where: { id: link.personId ?? '' },
      include: WITH_ACCESS,
    });
    return { linkId: link.id, flow, answer: { ...profile, provider }, account, mayStayApart };
  }
}
