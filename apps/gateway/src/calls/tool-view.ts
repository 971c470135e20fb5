import { conflict } from '@berth/contracts';
import { hasFixedLists, type LiveServer } from '../servers/live-server.ts';
import { MemberView, type Named } from './member-view.ts';

/** What a name stands for: the server that has the item, and its name there. */
export interface Target {
  server: LiveServer;
  name: string;
}

/** A member's deploy can give it a name that another has. The call must then not go to whichever comes first. */
function refuseAmbiguous(what: string, [one, other]: MemberView[]): void {
  if (!one || !other) return;
  throw conflict(
    `Both "${one.server.slug}" and "${other.server.slug}" now offer ${what.slice(0, 200)}. Deploy the composed server with a prefix for one, or without that item.`,
  );
}

/** Maps what a server's callers see to what is called. Lists, search and calls all read it. */
export class ToolView {
  readonly members: MemberView[];

  constructor(private readonly server: LiveServer) {
    this.members = (server.members ?? []).map(({ server: member, choice }) => new MemberView(member, choice));
  }

  /** Undefined if there is certainly no such item. A running server may have one that its manifest lacks. */
  find(list: Named, shown: string): Target | undefined {
    const { server, members } = this;
    if (members.length > 0) {
      refuseAmbiguous(
        shown,
        members.filter((member) => member.ownName(list, shown) !== undefined),
      );
      for (const lookUp of ['ownName', 'ownNameIfAdded'] as const) {
        for (const member of members) {
          const name = member[lookUp](list, shown);
          if (name !== undefined) return { server: member.server, name };
        }
      }
    }
    const mayHaveIt =
      list === 'prompts' || server.tools.get(shown)?.definition || !hasFixedLists(server.manifest);
    return mayHaveIt ? { server, name: shown } : undefined;
  }

  /** The member that offers a resource. */
  holderOf(uri: string): LiveServer | undefined {
    const claims = this.members.map((member) => member.closenessTo(uri));
    const best = Math.max(0, ...claims);
    const holders = this.members.filter((_member, index) => claims[index] === best);
    if (best > 0) refuseAmbiguous(uri, holders);
    return holders[0]?.server;
  }
}

const views = new WeakMap<LiveServer, ToolView>();

export function viewOf(server: LiveServer): ToolView {
  let view = views.get(server);
  if (!view) views.set(server, (view = new ToolView(server)));
  return view;
}
