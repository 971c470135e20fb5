import type { Cluster } from '@berth/cluster';
import type { DataApi, Settings, WorkerLink } from '@berth/contracts';
import type { ProjectData } from '@berth/data';
import type { Database, PrismaClient, Sealer } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject } from '@nestjs/common';

export interface Keys {
  adminToken: string;
  /** Signs session ids and hides anonymous callers' addresses. The same on every node. */
  signingKey: Buffer;
}

export interface GatewayDependencies {
  settings: Settings;
  keys: Keys;
  database: Database;
  prisma: PrismaClient;
  sealer: Sealer;
  tables: ProjectData;
  data: DataApi;
  cluster: Cluster;
  telemetry: Telemetry;
  worker: WorkerLink;
  /** The built console. */
  consoleDir: string;
}

/** Injects one of the things that the gateway was started with. */
export const Given = (name: keyof GatewayDependencies) => Inject(name);
