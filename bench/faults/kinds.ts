import { setTimeout as sleep } from 'node:timers/promises';
import { descendantsOf, isSpare } from '@berth/e2e/support/processes';
import { familyOf } from '../support/usage.ts';
import { type NodeName, NODES } from './network.ts';
import { isStopped, signal } from './signals.ts';
import type { DiskName, ServiceName, Testbed } from './testbed.ts';

interface Strike<Target> {
  bed: Testbed;
  target: Target;
  lastsMs: number;
  pick: number;
}

export interface Kind<Target extends string = string> {
  name: string;
  /** Its share of the plan. */
  weight: number;
  targets: readonly Target[];
  isInstant?: boolean;
  /** Faults of one target take turns, unless they differ in this. */
  aspect: 'process' | 'network' | 'sandboxes' | 'disk';
  /** Resolves when the fault is over, to whether it was seen to take effect. */
  strike(strike: Strike<Target>): Promise<boolean>;
}

const [GATEWAYS, WORKERS] = [NODES.slice(0, 2), NODES.slice(2)];
const SANDBOX = /^\S*\/workerd serve|^\S*node \S*server\.js/;

const kind = <Target extends string>(each: Kind<Target>): Kind => each;

async function freeze(pids: number[], lastsMs: number): Promise<boolean> {
  for (const pid of pids) signal(pid, 'SIGSTOP');
  await sleep(lastsMs);
  const wasStopped = pids.some(isStopped);
  for (const pid of pids) signal(pid, 'SIGCONT');
  return wasStopped;
}

async function killNode({ bed, target, lastsMs }: Strike<NodeName>): Promise<boolean> {
  await bed.node(target).stop('SIGKILL');
  await sleep(lastsMs);
  await bed.revive(target);
  return true;
}

const freezeNode = ({ bed, target, lastsMs }: Strike<NodeName>) => freeze([bed.node(target).pid], lastsMs);

async function killSandbox({ bed, target, pick }: Strike<NodeName>): Promise<boolean> {
  const sandboxes = descendantsOf(bed.node(target).pid).filter(
    (each) => SANDBOX.test(each.command) && !isSpare(each),
  );
  const victim = sandboxes[pick % sandboxes.length];
  return victim !== undefined && signal(victim.pid, 'SIGKILL');
}

const partition =
  (urlsOf: (strike: Strike<NodeName>) => string[]) =>
  async (strike: Strike<NodeName>): Promise<boolean> => {
    const { bed, target, lastsMs } = strike;
    const urls = urlsOf(strike);
    const [probed] = urls;
    if (!bed.isUp(target) || !probed) return false;
    await using _cut = await bed.network.cut(
      target,
      urls.map((url) => new URL(url).hostname),
    );
    const [isSilent] = await Promise.all([bed.network.isSilent(target, probed), sleep(lastsMs)]);
    return isSilent;
  };

function oneWorker({ bed, target, pick }: Strike<NodeName>): string[] {
  const others = WORKERS.filter((worker) => worker !== target && bed.isUp(worker));
  const other = others[pick % others.length];
  return other ? [bed.node(other).url] : [];
}

/** Clients and the outside world still reach it, so it can do the most harm. */
const wholeCluster = ({ bed, target }: Strike<NodeName>) => [
  bed.services.postgres.url,
  bed.services.redis.url,
  ...NODES.filter((node) => node !== target).map((node) => bed.node(node).url),
];

/** Without a signal, the server is shut down in order. */
const outage =
  (crash?: NodeJS.Signals) =>
  async ({ bed, target, lastsMs }: Strike<ServiceName>): Promise<boolean> => {
    const service = bed.services[target];
    const pid = service.pid();
    if (pid && crash) signal(pid, crash);
    await service.restart(() => sleep(lastsMs));
    return pid !== undefined;
  };

async function freezeService({ bed, target, lastsMs }: Strike<ServiceName>): Promise<boolean> {
  const pid = bed.services[target].pid();
  return pid !== undefined && (await freeze(familyOf(pid), lastsMs));
}

async function fillDisk({ bed, target, lastsMs }: Strike<DiskName>): Promise<boolean> {
  const filling = await bed.disks[target].fill();
  await sleep(lastsMs);
  await filling[Symbol.asyncDispose]();
  if (target === 'postgres') {
    // It exits if it has no room to recover in.
    await sleep(500);
    if (!bed.services.postgres.pid()) await bed.services.postgres.restart(async () => {});
  }
  return filling.isFull;
}

export const KINDS: Kind[] = [
  kind({ name: 'kill: gateway', weight: 2, targets: GATEWAYS, aspect: 'process', strike: killNode }),
  kind({ name: 'kill: worker', weight: 3, targets: WORKERS, aspect: 'process', strike: killNode }),
  kind({
    name: 'kill: sandbox',
    weight: 12,
    targets: WORKERS,
    aspect: 'sandboxes',
    isInstant: true,
    strike: killSandbox,
  }),
  kind({ name: 'freeze: gateway', weight: 9, targets: GATEWAYS, aspect: 'process', strike: freezeNode }),
  kind({ name: 'freeze: worker', weight: 11, targets: WORKERS, aspect: 'process', strike: freezeNode }),
  kind({
    name: 'freeze: PostgreSQL or Redis',
    weight: 5,
    targets: ['postgres', 'redis'],
    aspect: 'process',
    strike: freezeService,
  }),
  kind({
    name: 'partition: from a worker',
    weight: 13,
    targets: NODES,
    aspect: 'network',
    strike: partition(oneWorker),
  }),
  kind({
    name: 'partition: from PostgreSQL',
    weight: 9,
    targets: NODES,
    aspect: 'network',
    strike: partition(({ bed }) => [bed.services.postgres.url]),
  }),
  kind({
    name: 'partition: from Redis',
    weight: 8,
    targets: NODES,
    aspect: 'network',
    strike: partition(({ bed }) => [bed.services.redis.url]),
  }),
  kind({
    name: 'partition: from the whole cluster',
    weight: 9,
    targets: NODES,
    aspect: 'network',
    strike: partition(wholeCluster),
  }),
  kind({
    name: 'outage: PostgreSQL restarts',
    weight: 2,
    targets: ['postgres'],
    aspect: 'process',
    strike: outage(),
  }),
  kind({
    name: 'outage: PostgreSQL crashes',
    weight: 2,
    targets: ['postgres'],
    aspect: 'process',
    strike: outage('SIGQUIT'),
  }),
  kind({
    name: 'outage: Redis comes back empty',
    weight: 4,
    targets: ['redis'],
    aspect: 'process',
    strike: outage('SIGKILL'),
  }),
  kind({ name: 'full disk: volumes', weight: 7, targets: ['files'], aspect: 'disk', strike: fillDisk }),
  // It may end the server's process, so it takes turns with the other faults that do.
  kind({
    name: 'full disk: PostgreSQL',
    weight: 4,
    targets: ['postgres'],
    aspect: 'process',
    strike: fillDisk,
  }),
];
