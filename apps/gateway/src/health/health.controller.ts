import { type Cluster, requireReady } from '@berth/cluster';
import type { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Given } from '../dependencies.ts';
import { Operation } from '../http/operation.ts';
import { Lifecycle } from './lifecycle.ts';

const Healthy = z.object({ status: z.literal('ok') });
type Healthy = z.infer<typeof Healthy>;
const Alive = z.object({ status: z.enum(['ok', 'stopping']) });
type Alive = z.infer<typeof Alive>;

@ApiTags('Health')
@Controller()
export class HealthController {
  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    @Given('cluster') private readonly cluster: Cluster,
    @Given('telemetry') private readonly telemetry: Telemetry,
    private readonly lifecycle: Lifecycle,
  ) {}

  @Get('healthz')
  @Operation('The process is alive', { permission: 'probe', reply: Alive })
  alive(): Alive {
    return { status: this.lifecycle.stopping ? 'stopping' : 'ok' };
  }

  @Get('readyz')
  @Operation('The process can serve requests', { permission: 'probe', reply: Healthy })
  async ready(): Promise<Healthy> {
    await requireReady(this.lifecycle.stopping, this.cluster.bus, this.prisma);
    return { status: 'ok' };
  }

  @Get('metrics')
  @Operation('Prometheus metrics', { permission: 'probe', status: 200 })
  metrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    void reply.type(this.telemetry.metrics.contentType);
    return this.telemetry.metrics.render();
  }
}
