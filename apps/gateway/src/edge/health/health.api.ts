import { type Cluster, requireReady } from '@berth/cluster';
import { BerthError, unavailable } from '@berth/contracts';
import { type Database, storageFull } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER, DATABASE, TELEMETRY } from '../../core/dependencies.ts';
import { Handlers } from '../../core/handlers.ts';
import { Lifecycle } from '../../core/lifecycle.ts';

@Injectable()
export class HealthApi {
  constructor(
    handlers: Handlers,
    @Inject(DATABASE) private readonly database: Database,
    @Inject(CLUSTER) cluster: Cluster,
    @Inject(TELEMETRY) telemetry: Telemetry,
    lifecycle: Lifecycle,
  ) {
    handlers.add({
      'GET /healthz': () => {
        const condition = this.#condition();
        return { status: lifecycle.stopping ? 'stopping' : condition };
      },
      'GET /readyz': async () => {
        const condition = this.#condition();
        await requireReady(lifecycle.stopping, cluster.bus, this.database.prisma);
        if (condition === 'storage_full')
          throw new BerthError(condition, storageFull().message, { status: 503 });
        return { status: 'ok' };
      },
      'GET /metrics': ({ reply }) => {
        void reply.type(telemetry.metrics.contentType);
        return telemetry.metrics.render();
      },
    });
  }

  /** A query would wait for as long as the embedded database is stuck. */
  #condition(): 'ok' | 'storage_full' {
    const condition = this.database.condition();
    if (condition !== 'away') return condition;
    throw unavailable('The embedded database does not answer. Berth starts it again by itself.');
  }
}
