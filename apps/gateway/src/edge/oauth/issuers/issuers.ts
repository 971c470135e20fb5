import type { IdentityProvider } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Fetch, Outbound } from '../../../core/outbound.ts';
import type { LiveServer } from '../../../servers/live-server.ts';
import { Issuer } from './issuer.ts';

@Injectable()
export class Issuers {
  /** By version, which belongs to one project and never changes its provider. */
  readonly #issuers = new LRUCache<string, Issuer>({ max: 1000 });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly outbound: Outbound,
  ) {}

  of({ versionId, project: { id } }: LiveServer, provider: IdentityProvider): Issuer {
    let issuer = this.#issuers.get(versionId);
    if (!issuer) {
      const fetch: Fetch = async (input, init) =>
        this.outbound.forProjects(await this.prisma.project.findMany({ where: { id } }))(input, init);
      this.#issuers.set(versionId, (issuer = new Issuer(provider, fetch)));
    }
    return issuer;
  }
}
