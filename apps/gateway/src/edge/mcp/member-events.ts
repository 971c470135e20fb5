import type { IncomingMessage } from 'node:http';
import type { Cluster } from '@berth/cluster';
import { type Caller, channels, type ServerEvent } from '@berth/contracts';
import { oneAtATime } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { MemberAccess } from '../../calls/member-calls.ts';
import { ResourceHolders } from '../../calls/resource-holders.ts';
import { unrecordedSpan } from '../../calls/server-call.ts';
import { CLUSTER } from '../../core/dependencies.ts';
import { leavesOf, type LiveServer } from '../../servers/live-server.ts';

const UPDATED = 'notifications/resources/updated';

export interface MemberWatch {
  /** Follows the members that the composed server has now. */
  refresh(): Promise<void>;
  stop(): void;
}

/** Lets a client of a composed server hear what it would hear at each member's own URL. */
@Injectable()
export class MemberEvents {
  constructor(
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly access: MemberAccess,
    private readonly holders: ResourceHolders,
  ) {}

  #admits(server: LiveServer, member: LiveServer, caller: Caller, http: IncomingMessage): Promise<boolean> {
    const request = { method: 'subscriptions/listen', params: {}, caller };
    return this.access.admits(
      { server, request, requestId: 'listen', http, parent: unrecordedSpan() },
      member,
    );
  }

  /** The URIs that may belong to this member. */
  urisAt(server: LiveServer, member: LiveServer, caller: Caller, uris: string[]): string[] {
    return uris.filter((uri) =>
      this.holders
        .of(server, caller, uri)
        .members.some((each) => leavesOf(each.server).some(({ id }) => id === member.id)),
    );
  }

  watch(
    first: LiveServer,
    current: () => Promise<{ server: LiveServer; caller: Caller } | undefined>,
    caller: Caller,
    http: IncomingMessage,
    hear: (event: ServerEvent) => void,
  ): MemberWatch {
    let server = first;
    let isStopped = false;
    /** By the member's version, since another version may have other scopes and middleware. */
    const following = new Map<string, () => void>();
    const follow = async (member: LiveServer) => {
      if (following.has(member.versionId) || !(await this.#admits(server, member, caller, http))) return;
      const channel = channels.serverEvents(member.project.id, member.id);
      const unsubscribe = await this.cluster.bus.subscribe(channel, (event) => {
        const isOffered = () => this.urisAt(server, member, caller, [String(event.params?.uri)]).length > 0;
        // The composed server announces its members' deploys itself.
        if (!event.isDeploy && (event.method !== UPDATED || isOffered())) hear(event);
      });
      if (isStopped) unsubscribe();
      else following.set(member.versionId, unsubscribe);
    };
    const keepOnly = (members: LiveServer[]) => {
      for (const [versionId, unsubscribe] of following)
        if (!members.some((member) => member.versionId === versionId) && following.delete(versionId))
          unsubscribe();
    };
    const refresh = async () => {
      const now = await current();
      if (now) ({ server, caller } = now);
      const members = now?.server.members ? leavesOf(server) : [];
      keepOnly(members);
      await Promise.all(members.map(follow));
    };
    return {
      refresh: oneAtATime(refresh, () => {}),
      stop() {
        isStopped = true;
        keepOnly([]);
      },
    };
  }
}
