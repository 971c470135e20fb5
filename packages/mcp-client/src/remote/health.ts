import { TRIED } from '@berth/contracts/wire-names';
import { isRefusal, NoReply } from '../protocol/failures.ts';
import type { ClientHost } from '../protocol/host.ts';

/** Another sandbox, or a check, may have recorded otherwise since, so the same news is told again. */
const REPEAT_MS = 5000;
const UNUSABLE = new Set([401, 502, 503, 504]);

/** No request reached the server. */
export class Unreachable extends NoReply {}

/** Tells the platform whether a remote server answers. A call that only failed is not held against it. */
export class Health {
  #told = { isWell: true, at: -Infinity };

  constructor(private readonly host: ClientHost) {}

  answered(): void {
    this.#tell(undefined);
  }

  failed(error: unknown, hasOpened: boolean): void {
    if (isRefusal(error)) this.answered();
    if (!(error instanceof NoReply)) return;
    if (!hasOpened || error instanceof Unreachable || UNUSABLE.has(error.status ?? 0))
      this.#tell(error.message);
  }

  #tell(failure: string | undefined): void {
    const now = { isWell: failure === undefined, at: Date.now() };
    if (now.isWell === this.#told.isWell && now.at - this.#told.at < REPEAT_MS) return;
    this.#told = now;
    this.host.notify(TRIED, { failure });
  }
}
