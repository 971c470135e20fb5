import { repeat, type Repeating } from '@berth/cluster';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';

/** Work that repeats until the gateway closes. */
@Injectable()
export class Chores implements OnModuleDestroy {
  readonly #all: Repeating[] = [];

  repeat(...chore: Parameters<typeof repeat>): void {
    this.#all.push(repeat(...chore));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.#all.map((chore) => chore.stop()));
  }
}
