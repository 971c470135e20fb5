import { type Notification, PROGRESS, type TaskEvent } from '@berth/contracts';
import type { ClaimedTask } from '@berth/db';

const MAX_WAITING = 2000;

/** Numbers an attempt's notifications and stores them. One write is in flight, and the next takes all that has gathered. */
export class EventWriter {
  lastEvent: number;
  #progress: number;
  #waiting: TaskEvent[] = [];
  #writing: Promise<void> | undefined;

  constructor(
    task: ClaimedTask,
    private readonly record: (events: TaskEvent[]) => Promise<unknown>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.lastEvent = task.lastEvent;
    this.#progress = task.progress?.progress ?? -Infinity;
  }

  add(notification: Notification): void {
    if (notification.method === PROGRESS) {
      // A later attempt repeats the progress of earlier ones, and clients must see it only increase.
      const progress = notification.params?.progress as number;
      if (progress <= this.#progress) return;
      this.#progress = progress;
    }
    // An outage may last for hours, and of progress only the latest matters.
    if (this.#waiting.length >= MAX_WAITING && this.#waiting.at(-1)?.notification.method === PROGRESS) {
      this.#waiting.pop();
      this.lastEvent--;
    }
    this.#waiting.push({ number: ++this.lastEvent, notification });
    this.#writing ??= this.#write();
  }

  async flush(): Promise<void> {
    await this.#writing;
  }

  async #write(): Promise<void> {
    // Events that cannot be stored are dropped, so that the task goes on.
    while (this.#waiting.length > 0) await this.record(this.#waiting.splice(0)).catch(this.onError);
    this.#writing = undefined;
  }
}
