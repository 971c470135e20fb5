import type { Cluster } from '@berth/cluster';
import type { Settings, WorkerLink } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject } from '@nestjs/common';

export interface Keys {
  adminToken: string;
  /** Signs session ids and hides anonymous callers' addresses. The same on every node. */
  signingKey: Buffer;
  /** Encrypts what we store or hand out, and must read again. */
  sealingKey: Buffer;
}

export interface GatewayDependencies {
  settings: Settings;
  keys: Keys;
  prisma: PrismaClient;
  cluster: Cluster;
  telemetry: Telemetry;
  worker: WorkerLink;
  /** The built console. */
  consoleDir: string;
}

/** Injects one of the things that the gateway was started with. */
export const Given = (name: keyof GatewayDependencies) => Inject(name);
