import type { Cluster } from '@berth/cluster';
import type { DataApi, Settings } from '@berth/contracts';
import type { Database, Sealer } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';

export interface WorkerDependencies {
  settings: Settings;
  database: Database;
  sealer: Sealer;
  data: DataApi;
  cluster: Cluster;
  telemetry: Telemetry;
  /** A private directory with a short path, for the sandboxes' files and sockets. */
  runtimeDir: string;
}
