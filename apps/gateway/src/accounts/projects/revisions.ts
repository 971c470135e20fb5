import { Changes, type Cluster } from '@berth/cluster';
import { REVISED } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { CLUSTER } from '../../core/dependencies.ts';

/**
 * A sandbox reads its project's secrets and egress grants when it starts. Each change to them raises the
 * project's revision, which tells workers to reload.
 */
@Injectable()
export class Revisions {
  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly changes: Changes,
  ) {}

  /** Call it in the transaction of the change. Resolves to `ids`, for `announce`. */
  async raise(tx: Transaction, ids: string[]): Promise<string[]> {
    await tx.project.updateMany({ where: { id: { in: ids } }, data: { revision: { increment: 1 } } });
    return ids;
  }

  /** Call it after the commit. A worker that misses the message reads the revision from the database. */
  async announce(ids: string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.changes.announce(subject.project(id))));
    await Promise.allSettled(ids.map((projectId) => this.cluster.bus.publish(REVISED, { projectId })));
  }
}
