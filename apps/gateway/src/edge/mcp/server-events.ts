import { Changes, type Cluster } from '@berth/cluster';
import {
  type Caller,
  channels,
  identityOf,
  isJsonObject,
  METHODS,
  type Notification,
  type ServerEvent,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { Pipeline } from '../../calls/pipeline.ts';
import { callWithoutQuestions, forWorker, silentListener, unrecordedSpan } from '../../calls/server-call.ts';
import { CLUSTER, SETTINGS, WORKER } from '../../core/dependencies.ts';
import { Lifecycle } from '../../core/lifecycle.ts';
import { callerAt } from '../../servers/caller-ids.ts';
import { leavesOf, LISTS, type LiveServer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { type AuthenticatedRequest, Callers } from './callers.ts';
import type { Exchange } from './exchange.ts';
import { MemberEvents } from './member-events.ts';

const RENEW_MS = 30_000;
const RESOURCES_CHANGED = 'notifications/resources/list_changed';

export interface Watch {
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
  readonly #teamWatchers = new Set<(subject: string | undefined) => void>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly servers: LiveServers,
    private readonly lifecycle: Lifecycle,
    private readonly pipeline: Pipeline,
    private readonly members: MemberEvents,
    private readonly callers: Callers,
    changes: Changes,
  ) {
    // Deferred, so that the caches have dropped their entries first.
    changes.listen((subject) =>
      queueMicrotask(() => this.#teamWatchers.forEach((review) => review(subject))),
    );
  }

  /** Resolves once every later notification will be heard. */
  async watch(authenticated: AuthenticatedRequest, exchange: Exchange, watcher: Watcher): Promise<Watch> {
    const { server, caller } = authenticated;
    const { promise, resolve: stop } = Promise.withResolvers<void>();
    const hear = ({ callerId, method, params }: ServerEvent) => {
      if (callerId === undefined || callerId === identityOf(caller)) watcher.hear({ method, params });
    };
    let latest = authenticated;
    const current = async () => {
      if (!authenticated.team) return await this.#current(authenticated);
      const now = await this.callers.again(authenticated, exchange.request);
      if (now.team?.revision !== latest.team?.revision)
        for (const list of LISTS) watcher.hear({ method: `notifications/${list}/list_changed` });
      return (latest = now);
    };
    const members = this.members.watch(server, current, caller, exchange.request, hear);
    // A process forgets its subscriptions when it ends. Renewing also keeps it awake while someone listens.
    const renew = async () => {
      await members.refresh();
      await this.subscribe(latest, await watcher.uris());
    };
    const renewQuietly = () => void renew().catch(() => {});
    const unsubscribe = await this.cluster.bus.subscribe(
      channels.serverEvents(server.project.id, server.id),
      (event) => {
        // A new version runs in a new process, and may have other members.
        if (event.isDeploy && event.method === RESOURCES_CHANGED) renewQuietly();
        hear(event);
      },
    );
    const review = (subject: string | undefined) => {
      if (
        subject === undefined ||
        [latest, latest.server].some(({ dependsOn }) => dependsOn.includes(subject))
      )
        renewQuietly();
    };
    if (authenticated.team) {
      authenticated.team.follows = true;
      this.#teamWatchers.add(review);
    }
    const timer = setInterval(renewQuietly, Math.min(RENEW_MS, this.settings.limits.sandbox_idle_ms / 2));
    const stopListening = this.lifecycle.onDraining(watcher.drain ?? stop);
    exchange.onAbandoned(stop);
    const ended = promise.then(() => {
      clearInterval(timer);
      unsubscribe();
      members.stop();
      this.#teamWatchers.delete(review);
      stopListening();
    });
    await renew().catch(() => {});
    return { ended, stop };
  }

  async subscribe(asked: Pick<AuthenticatedRequest, 'server' | 'caller'>, uris: string[]): Promise<void> {
    if (uris.length === 0) return;
    const { server, caller } = (asked.server.isBuiltIn ? asked : await this.#current(asked)) ?? {};
    if (!server || !caller) return;
    if (!server.members) return await this.#subscribeAt(server, caller, uris);
    if (server.paused) return;
    // One member that refuses must not cost the others their subscriptions.
    await Promise.allSettled(
      leavesOf(server).map((member) =>
        this.#subscribeAt(
          member,
          callerAt(member, caller),
          this.members.urisAt(server, member, caller, uris),
          true,
        ),
      ),
    );
  }

  /** Undefined if the server has been deleted. */
  async #current({ server: { route, id }, caller }: Pick<AuthenticatedRequest, 'server' | 'caller'>) {
    const server = await this.servers.at(route);
    return server?.id === id ? { server: this.servers.seenBy(server, caller), caller } : undefined;
  }

  /** An SDK server announces changes only of the resources that it has been asked about. A kit server announces all. */
  async #subscribeAt(server: LiveServer, caller: Caller, uris: string[], isPassedOn = false): Promise<void> {
    const { resources } = server.capabilities;
    const isOffered = isJsonObject(resources) && resources.subscribe;
    if (uris.length === 0 || !server.manifest.needs_subscriptions || !isOffered) return;
    const partOf = unrecordedSpan();
    const request = { method: METHODS.subscribe, params: { uris }, caller };
    await this.pipeline.run(
      { server, request, requestId: 'subscribe', isControl: true, isPassedOn, partOf },
      silentListener(),
      {
        call: ({ listener }) =>
          callWithoutQuestions(this.worker, forWorker(server, request, partOf), listener),
      },
    );
  }
}
