import type { ClusterWorker } from './directory.ts';

/** Counts this node's calls in flight by version and worker, to send a busy version's overflow to further workers. */
export class LoadBalancer {
  readonly #inFlight = new Map<string, number>();

  constructor(private readonly callsEach: number) {}

  /** The first worker with room, so that a quiet version stays on its home worker. Otherwise the least busy. */
  choose(versionId: string, ranking: ClusterWorker[]): ClusterWorker | undefined {
    let least: { worker: ClusterWorker; calls: number } | undefined;
    for (const worker of ranking) {
      const calls = this.#inFlight.get(worker.address.id + versionId) ?? 0;
      if (calls < this.callsEach) return worker;
      if (!least || calls < least.calls) least = { worker, calls };
    }
    return least?.worker;
  }

  async during<T>(versionId: string, worker: ClusterWorker, call: () => Promise<T>): Promise<T> {
    const key = worker.address.id + versionId;
    this.#inFlight.set(key, (this.#inFlight.get(key) ?? 0) + 1);
    try {
      return await call();
    } finally {
      const left = (this.#inFlight.get(key) ?? 0) - 1;
      if (left > 0) this.#inFlight.set(key, left);
      else this.#inFlight.delete(key);
    }
  }
}
