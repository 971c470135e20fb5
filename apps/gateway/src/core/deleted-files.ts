import type { Cluster } from '@berth/cluster';
import { FILES_DELETED } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER } from './dependencies.ts';

/** Has workers remove the folders of deleted volumes and versions at once. */
@Injectable()
export class DeletedFiles {
  constructor(@Inject(CLUSTER) private readonly cluster: Cluster) {}

  /** Call it after the deletion has committed. A worker that misses it finds the folders within seconds. */
  async announce(): Promise<void> {
    await this.cluster.bus.publish(FILES_DELETED, null).catch(() => {});
  }
}
