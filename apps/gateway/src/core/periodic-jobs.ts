import { repeat, type Repeating } from '@berth/cluster';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { TELEMETRY } from './dependencies.ts';

@Injectable()
export class PeriodicJobs implements OnModuleDestroy {
  readonly #all: Repeating[] = [];

  constructor(@Inject(TELEMETRY) private readonly telemetry: Telemetry) {}

  /** A run that fails is logged as "could not `purpose`". */
  repeat(pauseMs: number, purpose: string, job: () => Promise<unknown>, level: 'warn' | 'error' = 'warn') {
    this.#all.push(repeat(pauseMs, job, (err) => this.telemetry.log[level]({ err }, `could not ${purpose}`)));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.#all.map((job) => job.stop()));
  }
}
