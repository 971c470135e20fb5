import { Module } from '@nestjs/common';
import { HealthApi } from './health.api.ts';

/** Probes and metrics. */
@Module({
  providers: [HealthApi],
})
export class HealthModule {}
