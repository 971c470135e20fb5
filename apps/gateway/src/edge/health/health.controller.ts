import { type Cluster, requireReady } from '@berth/cluster';
import { BerthError } from '@berth/contracts';
import { type Database, storageFull } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Controller, Get, Inject, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { CLUSTER, DATABASE, TELEMETRY } from '../../core/dependencies.ts';
import { Lifecycle } from '../../core/lifecycle.ts';
import { Operation } from '../../core/operation.ts';

const Healthy = z.object({ status: z.literal('ok') });
type Healthy = z.infer<typeof Healthy>;
const Alive = z.object({ status: z.enum(['ok', 'stopping', 'storage_full']) });
type Alive = z.infer<typeof Alive>;

@ApiTags('Health')
@Controller()
export class HealthController {
  constructor(
    @Inject(DATABASE) private readonly database: Database,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly lifecycle: Lifecycle,
  ) {}

  @Get('healthz')
  @Operation('The process is alive', { permission: 'probe', reply: Alive })
  alive(): Alive {
    const condition = this.#condition();
    return { status: this.lifecycle.stopping ? 'stopping' : condition };
  }

  @Get('readyz')
  @Operation('The process can serve requests', { permission: 'probe', reply: Healthy })
  async ready(): Promise<Healthy> {
    const condition = this.#condition();
    await requireReady(this.lifecycle.stopping, this.cluster.bus, this.database.prisma);
    if (condition === 'storage_full') throw new BerthError(condition, storageFull().message, { status: 503 });
    return { status: 'ok' };
  }

  @Get('metrics')
  @Operation('Prometheus metrics', { permission: 'probe', status: 200 })
  metrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    void reply.type(this.telemetry.metrics.contentType);
    return this.telemetry.metrics.render();
  }

  /** A query would wait for as long as the embedded database is stuck. */
  #condition(): 'ok' | 'storage_full' {
    const condition = this.database.condition();
    if (condition !== 'away') return condition;
    throw new BerthError(
      'unavailable',
      'The embedded database does not answer. Berth starts it again by itself.',
    );
  }
}
