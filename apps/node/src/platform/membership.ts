import type { Server } from 'node:http';
import {
  LinkServer,
  type Repeating,
  WorkerDirectory,
  type WorkerRegistry,
  WorkerRouter,
} from '@berth/cluster';
import type { WorkerLink } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import type { Worker } from '@berth/worker';

/** How a node reaches the cluster's workers, and shares its own. */
export interface Membership {
  workers: WorkerLink;
  /** Offers the node's own worker to the others. */
  offer(server: Server): Promise<void>;
  /** Withdraws the offer, and resolves when the others' calls here have been answered. */
  drain(): Promise<void>;
  /** Interrupts this node's calls on other workers. */
  closeLinks(): Promise<void>;
  close(): Promise<void>;
}

const nothing = async () => {};

/** Without Redis there are no other nodes, and the gateway calls its worker directly. */
export function singleNode(worker: Worker | undefined): Membership {
  if (!worker) throw new Error('A node without Redis must have a worker of its own.');
  return { workers: worker, offer: nothing, drain: nothing, closeLinks: nothing, close: nothing };
}

interface JoinOptions {
  registry: WorkerRegistry;
  key: Buffer;
  telemetry: Telemetry;
  worker: Worker | undefined;
  workerUrl: string;
  spreadCalls: number;
}

export async function joinCluster(options: JoinOptions): Promise<Membership> {
  const { registry, key, telemetry, worker, workerUrl, spreadCalls } = options;
  const { log, metrics } = telemetry;
  const own = worker && {
    ...worker,
    address: { id: worker.id, url: workerUrl },
    async withdraw() {
      log.info('draining at the request of an operator');
      Promise.all([drain(), worker.withdraw(worker.id)]).catch((err: unknown) =>
        log.error({ err }, 'could not drain'),
      );
    },
  };
  const directory = await WorkerDirectory.open({ registry, key, own, log });
  metrics.gauge('berth_workers', 'Workers that this node can send calls to', () => directory.size);
  const workers = new WorkerRouter(directory, spreadCalls);
  const closeLinks = () => directory.close();
  if (!own) return { workers, offer: nothing, drain: nothing, closeLinks, close: closeLinks };

  directory.onChange(() => own.retireMoved((versionId) => directory.homeOf(versionId) === own));
  const links = new LinkServer(own, own.address, key, (err) =>
    log.error({ err }, "another node's request failed"),
  );
  let registration: Repeating | undefined;
  async function drain(): Promise<void> {
    directory.drainOwn();
    await Promise.all([links.drain(), registration?.stop()]);
  }
  return {
    workers,
    async offer(server) {
      links.mountOn(server);
      registration = await registry.register(own.address);
    },
    drain,
    closeLinks,
    async close() {
      await Promise.all([closeLinks(), links.close(), registration?.stop()]);
    },
  };
}
