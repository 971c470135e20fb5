import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';

/** A lane goes on without an operation that takes longer, as the next user would. */
const PATIENCE_MS = 3000;

interface Tally {
  succeeded: number;
  failed: number;
  /** The number of the newest operation that succeeded. */
  newest: number;
}

/** Each lane repeats one operation until all are stopped. No two operations get the same number. */
export class Lanes {
  /** Every operation that did not succeed, with its lane. */
  readonly failures: string[] = [];
  readonly tallies = new Map<string, Tally>();
  successes = 0;
  #marks = 0;
  #isStopped = false;
  readonly #underWay = new Set<Promise<void>>();
  readonly #loops: Promise<void>[] = [];

  /** Lanes of one name share a tally. */
  add(name: string, pauseMs: number, operate: (mark: number) => Promise<void>): void {
    const tally = this.tallies.get(name) ?? { succeeded: 0, failed: 0, newest: 0 };
    this.tallies.set(name, tally);
    const attempt = async (mark: number) => {
      try {
        await operate(mark);
        this.successes++;
        tally.succeeded++;
        tally.newest = Math.max(mark, tally.newest);
      } catch (error) {
        tally.failed++;
        this.failures.push(`${name}: ${String(error)}`);
      }
    };
    const run = async () => {
      while (!this.#isStopped) {
        const operation: Promise<void> = attempt(++this.#marks).finally(() =>
          this.#underWay.delete(operation),
        );
        this.#underWay.add(operation);
        await Promise.race([operation, sleep(PATIENCE_MS, undefined, { ref: false })]);
        await sleep(pauseMs);
      }
    };
    this.#loops.push(run());
  }

  /** Resolves once every lane has begun an operation and seen it succeed. */
  async working(): Promise<void> {
    const since = this.#marks;
    await eventually(() => {
      const stuck = [...this.tallies].filter(([, { newest }]) => newest <= since).map(([lane]) => lane);
      if (stuck.length > 0)
        throw new Error(`Not working: ${stuck.join(', ')}\n${this.failures.slice(-10).join('\n')}`);
    });
  }

  /** Resolves when the operations that are under way now have ended. */
  async caughtUp(): Promise<void> {
    const waited = [...this.#underWay];
    await eventually(() => {
      if (waited.some((operation) => this.#underWay.has(operation)))
        throw new Error('An operation got no answer.');
    });
  }

  /** Begins no more operations. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#loops);
  }
}
