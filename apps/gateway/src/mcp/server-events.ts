import { randomBytes } from 'node:crypto';
import type { Cluster } from '@berth/cluster';
import {
  Cancellation,
  channels,
  identityOf,
  isJsonObject,
  METHODS,
  type Notification,
  type WorkerLink,
} from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { callUnasked, forWorker } from '../calls/server-call.ts';
import { Given } from '../dependencies.ts';
import { Lifecycle } from '../health/lifecycle.ts';
import { LiveServers } from '../servers/live-servers.ts';
import type { Visit } from './callers.ts';
import type { Exchange } from './exchange.ts';

const RENEW_MS = 30_000;

export interface Watch {
  /** Resolves when the client leaves, the gateway drains, or `stop` is called. */
  ended: Promise<void>;
  stop(): void;
}

export interface Watcher {
  hear(notification: Notification): void;
  /** The resources that the client has subscribed to. */
  uris(): string[] | Promise<string[]>;
  /** Called in place of `stop` when the gateway drains. */
  drain?: () => void;
}

/** What a server announces outside any call: changes of its lists and of its resources. */
@Injectable()
export class ServerEvents {
  constructor(
    @Given('cluster') private readonly cluster: Cluster,
    @Given('worker') private readonly worker: WorkerLink,
    private readonly servers: LiveServers,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Resolves once every later notification will be heard. */
  async watch(visit: Visit, exchange: Exchange, watcher: Watcher): Promise<Watch> {
    const { server, caller } = visit;
    const { promise, resolve: stop } = Promise.withResolvers<void>();
    // A process forgets its subscriptions when it ends. Renewing also keeps it awake while someone listens.
    const renew = async () => await this.subscribe(visit, await watcher.uris());
    const renewQuietly = () => void renew().catch(() => {});
    const unsubscribe = await this.cluster.bus.subscribe(
      channels.serverEvents(server.project.id, server.id),
      ({ callerId, ...notification }) => {
        if (callerId === undefined || callerId === identityOf(caller)) watcher.hear(notification);
      },
    );
    const timer = setInterval(renewQuietly, RENEW_MS);
    const stopListening = this.lifecycle.onDraining(watcher.drain ?? stop);
    exchange.onAbandoned(stop);
    const ended = promise.then(() => {
      clearInterval(timer);
      unsubscribe();
      stopListening();
    });
    await renew().catch(() => {});
    return { ended, stop };
  }

  /** An SDK server announces changes only of the resources that it has been asked about. A kit server announces all. */
  async subscribe(
    { server: { route, id }, caller }: Pick<Visit, 'server' | 'caller'>,
    uris: string[],
  ): Promise<void> {
    const server = uris.length > 0 ? await this.servers.at(route) : undefined;
    const resources = server?.capabilities.resources;
    if (
      server?.id !== id ||
      server.manifest.kind !== 'sdk' ||
      !(isJsonObject(resources) && resources.subscribe)
    )
      return;
    const parent = { traceId: randomBytes(16).toString('hex'), spanId: randomBytes(8).toString('hex') };
    const call = forWorker(server, { method: METHODS.subscribe, params: { uris }, caller }, parent);
    await callUnasked(this.worker, call, { cancellation: new Cancellation(), notify() {} });
  }
}
