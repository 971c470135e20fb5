import type { Scrubber } from '@berth/contracts';
import { openSecrets, type PrismaClient, Sealer } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Given } from '../dependencies.ts';

export interface RevisedProject {
  id: string;
  tenantId: string;
  revision: number;
}

/** For taking a project's secrets out of what is recorded or shown. The gateway has no other use for their values. */
@Injectable()
export class Scrubbers {
  readonly #known = new LRUCache<string, Promise<Scrubber>>({ max: 2000, ttl: 600_000 });

  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
  ) {}

  of(project: RevisedProject): Promise<Scrubber> {
    const key = `${project.id} ${project.revision}`;
    let scrubber = this.#known.get(key);
    if (!scrubber) {
      scrubber = openSecrets(this.prisma, this.sealer, project).then((opened) => opened.scrubber);
      this.#known.set(key, scrubber);
      scrubber.catch(() => this.#known.delete(key));
    }
    return scrubber;
  }
}
