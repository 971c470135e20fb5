import { openSecrets, PrismaClient, Sealer } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

/** Bounds the cache. Each change to a secret adds an entry, and one entry can be tens of megabytes. */
const MOST_CHARACTERS = 128 * 1024 * 1024;

export interface RevisedProject {
  id: string;
  tenantId: string;
  revision: number;
}

/** For taking a project's secrets out of what is recorded or shown. The gateway has no other use for their values. */
@Injectable()
export class Scrubbers {
  readonly #known = new LRUCache<string, Promise<Scrubber>>({
    max: 2000,
    maxSize: MOST_CHARACTERS,
    ttl: 600_000,
  });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
  ) {}

  of(project: RevisedProject): Promise<Scrubber> {
    const key = `${project.id} ${project.revision}`;
    const known = this.#known.get(key);
    if (known) return known;
    const loading = openSecrets(this.prisma, this.sealer, project).then((opened) => opened.scrubber);
    this.#known.set(key, loading, { size: 1 });
    loading.then(
      (scrubber) => {
        // The size is capped, because a scrubber that did not fit the cache would be rebuilt for every call.
        const size = Math.min(1 + scrubber.characters, MOST_CHARACTERS / 2);
        this.#known.set(key, Promise.resolve(scrubber), { size });
      },
      () => this.#known.delete(key),
    );
    return loading;
  }
}
