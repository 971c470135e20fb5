import { isDiskFull } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { PeriodicJobs } from '../core/periodic-jobs.ts';
import { TELEMETRY } from '../core/dependencies.ts';

/** With `TURN_MS`, this limits packing to a tenth of the time, even with the backlog after an upgrade. */
const PAUSE_MS = 18_000;
const TURN_MS = 2000;

/** Packs routine traces that are still stored as one row each. Any number of gateways may run it at once. */
@Injectable()
export class TracePacking {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    jobs: PeriodicJobs,
  ) {
    // On a full disk, the rows stay as they are until there is room.
    const pack = () => this.#pack().catch((error: unknown) => isDiskFull(error) || Promise.reject(error));
    jobs.repeat(PAUSE_MS, 'pack traces', pack, 'error');
  }

  async #pack(): Promise<void> {
    const endsAt = performance.now() + TURN_MS;
    for (let isDone = false; !isDone && performance.now() < endsAt;)
      isDone = await this.telemetry.traces.pack();
  }
}
