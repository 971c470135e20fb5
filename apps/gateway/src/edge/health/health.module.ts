import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.ts';

/** Probes and metrics. */
@Module({
  controllers: [HealthController],
})
export class HealthModule {}
