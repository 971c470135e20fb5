import { hash } from 'node:crypto';
import type { WorkerAddress } from '@berth/contracts';

/**
 * Every node ranks the workers alike for a key, and a worker that comes or goes moves only its own keys.
 * It goes by URL, so a worker that restarts takes back the keys that it had and no others.
 */
export function rendezvous<T extends { address: WorkerAddress }>(key: string, workers: T[]): T[] {
  return workers
    .map((worker) => ({ worker, weight: hash('sha256', `${worker.address.url} ${key}`) }))
    .sort((a, b) => (a.weight > b.weight ? -1 : 1))
    .map(({ worker }) => worker);
}
