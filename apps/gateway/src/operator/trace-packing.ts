import { isDiskFull } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Chores } from '../core/chores.ts';
import { TELEMETRY } from '../core/dependencies.ts';

/** A long backlog, such as an upgrade leaves, gets a tenth of the time. */
const PAUSE_MS = 18_000;
const TURN_MS = 2000;

/** Packs the routine traces that are still stored a row each. Any number of gateways may do it at once. */
@Injectable()
export class TracePacking implements OnModuleInit {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly chores: Chores,
  ) {}

  onModuleInit(): void {
    this.chores.repeat(
      PAUSE_MS,
      () => this.#pack(),
      (err) => {
        // The rows stay as they are until there is room.
        if (!isDiskFull(err)) this.telemetry.log.error({ err }, 'could not pack traces');
      },
    );
  }

  async #pack(): Promise<void> {
    const endsAt = performance.now() + TURN_MS;
    for (let isDone = false; !isDone && performance.now() < endsAt;)
      isDone = await this.telemetry.traces.pack();
  }
}
