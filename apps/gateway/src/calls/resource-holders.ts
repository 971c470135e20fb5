import type { Cluster } from '@berth/cluster';
import { type Caller, identityOf, RESOURCES_NAMED } from '@berth/contracts';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CLUSTER } from '../core/dependencies.ts';
import { digestOf } from '../core/digest.ts';
import type { LiveServer } from '../servers/live-server.ts';
import type { MemberView } from './member-view.ts';
import { viewOf } from './tool-view.ts';

const MOST_REMEMBERED = 100_000;
const MOST_AT_ONCE = 1000;

export interface Holders {
  members: MemberView[];
  /**
   * `listed`: the members' manifests have the URI. `named`: the member has linked or listed it for this
   * caller. `template`: it matches their templates. `unknown`: any of these members might have it.
   */
  why: 'listed' | 'named' | 'template' | 'unknown';
}

const keyOf = (server: LiveServer, caller: Caller, uri: string) =>
  digestOf(server.id, identityOf(caller), uri);

/** Which member of a composed server a URI belongs to. A URI has no prefix to say so. */
@Injectable()
export class ResourceHolders implements OnModuleInit {
  /** A member's id, by composed server, caller and URI. After an eviction, the members are asked again. */
  readonly #named = new LRUCache<string, string>({ max: MOST_REMEMBERED });

  constructor(@Inject(CLUSTER) private readonly cluster: Cluster) {}

  async onModuleInit(): Promise<void> {
    await this.cluster.bus.subscribe(RESOURCES_NAMED, ({ memberId, keys }) => {
      for (const key of keys) this.#named.set(key, memberId);
    });
  }

  of(server: LiveServer, caller: Caller, uri: string): Holders {
    const { members } = viewOf(server);
    const claims = members.map((member) => member.closenessTo(uri));
    const best = Math.max(0, ...claims);
    const closest = members.filter((_member, index) => claims[index] === best);
    if (best === Infinity) return { members: closest, why: 'listed' };
    const id = this.#named.get(keyOf(server, caller, uri));
    const named = members.filter((member) => member.server.id === id && member.allows(uri));
    if (named.length > 0) return { members: named, why: 'named' };
    return { members: closest, why: best > 0 ? 'template' : 'unknown' };
  }

  /** Tells every gateway, since the caller's next request may reach another. */
  async remember(server: LiveServer, caller: Caller, member: LiveServer, uris: string[]): Promise<void> {
    const keys = uris
      .slice(0, MOST_AT_ONCE)
      .map((uri) => keyOf(server, caller, uri))
      .filter((key) => this.#named.get(key) !== member.id);
    if (keys.length === 0) return;
    for (const key of keys) this.#named.set(key, member.id);
    await this.cluster.bus.publish(RESOURCES_NAMED, { memberId: member.id, keys }).catch(() => {});
  }
}
