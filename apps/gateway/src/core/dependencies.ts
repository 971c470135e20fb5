import type { Cluster } from '@berth/cluster';
import type { DataApi, Settings, WorkerLink } from '@berth/contracts';
import type { ProjectData } from '@berth/data';
import type { Database, Sealer } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';

export interface Keys {
  adminToken: string;
  /** Signs session ids and hides anonymous callers' addresses. The same on every node. */
  signingKey: Buffer;
}

export interface GatewayDependencies {
  settings: Settings;
  keys: Keys;
  database: Database;
  sealer: Sealer;
  tables: ProjectData;
  data: DataApi;
  cluster: Cluster;
  telemetry: Telemetry;
  worker: WorkerLink;
  consoleDir: string;
}

/** An `@Inject` token for a field of `GatewayDependencies`. A class needs no token. */
export type InjectionToken<Name extends keyof GatewayDependencies> = Name;

export const SETTINGS: InjectionToken<'settings'> = 'settings';
export const KEYS: InjectionToken<'keys'> = 'keys';
export const DATABASE: InjectionToken<'database'> = 'database';
export const DATA_API: InjectionToken<'data'> = 'data';
export const CLUSTER: InjectionToken<'cluster'> = 'cluster';
export const TELEMETRY: InjectionToken<'telemetry'> = 'telemetry';
export const WORKER: InjectionToken<'worker'> = 'worker';
