import type { Scrubber } from '@berth/scrubber';
import { LRUCache } from 'lru-cache';
import type { WorkerDependencies } from '../dependencies.ts';

/** One more than `outbound_hosts` may hold, so that a full list can be told from a longer one. */
const MOST_HOSTS = 257;
const HOUR_MS = 3_600_000;

/** Records the hosts that each server reaches, so that its owner can choose `outbound_hosts`. */
export class ReachedHosts {
  readonly #noted = new LRUCache<string, true>({ max: 50_000, ttl: HOUR_MS });

  constructor(private readonly dependencies: WorkerDependencies) {}

  note(serverId: string, { hostname, port }: URL, secrets: Scrubber): void {
    const host = hostname.replace(/\.$/, '') + (['', '80', '443'].includes(port) ? '' : `:${port}`);
    const key = `${serverId} ${host}`;
    if (this.#noted.has(key) || secrets.text(host) !== host) return;
    this.#noted.set(key, true);
    const { database, telemetry } = this.dependencies;
    database.prisma.$executeRaw`
      INSERT INTO reached_hosts (server_id, host, reached_at)
      SELECT id, ${host}, now() FROM servers WHERE id = ${serverId}
        AND (SELECT count(*) FROM reached_hosts WHERE server_id = ${serverId} AND host <> ${host}) < ${MOST_HOSTS}
      FOR KEY SHARE
      ON CONFLICT (server_id, host) DO UPDATE SET reached_at = now()`.catch((err: unknown) => {
      this.#noted.delete(key);
      telemetry.log.warn({ err }, 'could not note a host that a server reached');
    });
  }
}
