import { randomBytes } from 'node:crypto';
import type { Cluster } from '@berth/cluster';
import {
  channels,
  identityOf,
  isJsonObject,
  METHODS,
  type Notification,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { Pipeline } from '../../calls/pipeline.ts';
import { callWithoutQuestions, forWorker, silentListener } from '../../calls/server-call.ts';
import { CLUSTER, SETTINGS, WORKER } from '../../core/dependencies.ts';
import { Lifecycle } from '../../core/lifecycle.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import type { AuthenticatedRequest } from './callers.ts';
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
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly servers: LiveServers,
    private readonly lifecycle: Lifecycle,
    private readonly pipeline: Pipeline,
  ) {}

  /** Resolves once every later notification will be heard. */
  async watch(authenticated: AuthenticatedRequest, exchange: Exchange, watcher: Watcher): Promise<Watch> {
    const { server, caller } = authenticated;
    const { promise, resolve: stop } = Promise.withResolvers<void>();
    // A process forgets its subscriptions when it ends. Renewing also keeps it awake while someone listens.
    const renew = async () => await this.subscribe(authenticated, await watcher.uris());
    const renewQuietly = () => void renew().catch(() => {});
    const unsubscribe = await this.cluster.bus.subscribe(
      channels.serverEvents(server.project.id, server.id),
      ({ callerId, ...notification }) => {
        if (callerId === undefined || callerId === identityOf(caller)) watcher.hear(notification);
      },
    );
    const timer = setInterval(renewQuietly, Math.min(RENEW_MS, this.settings.limits.sandbox_idle_ms / 2));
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
    { server: { route, id }, caller }: Pick<AuthenticatedRequest, 'server' | 'caller'>,
    uris: string[],
  ): Promise<void> {
    const server = uris.length > 0 ? await this.servers.at(route) : undefined;
    const resources = server?.capabilities.resources;
    if (
      server?.id !== id ||
      !server.manifest.needs_subscriptions ||
      !(isJsonObject(resources) && resources.subscribe)
    )
      return;
    const partOf = { traceId: randomBytes(16).toString('hex'), spanId: randomBytes(8).toString('hex') };
    const request = { method: METHODS.subscribe, params: { uris }, caller };
    await this.pipeline.run(
      { server, request, requestId: 'subscribe', isControl: true, partOf },
      silentListener(),
      {
        call: ({ listener }) =>
          callWithoutQuestions(this.worker, forWorker(server, request, partOf), listener),
      },
    );
  }
}
