import { conflict } from '@berth/contracts';
import { hasFixedLists, type LiveServer } from '../servers/live-server.ts';
import { MemberView, type Named } from './member-view.ts';

/** What a name stands for: the server that has the item, and its name there. */
export interface Target {
  server: LiveServer;
  name: string;
}

/** A member's deploy can give it a name that another has. The call must then not go to whichever comes first. */
export function refuseAmbiguous(what: string, [one, other]: MemberView[]): void {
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
    const target = members.length > 0 ? this.#inMembers(list, shown) : undefined;
    if (target) return target;
    const mayHaveIt =
      list === 'prompts' ||
      server.tools.get(shown)?.definition ||
      !hasFixedLists(server.manifest) ||
      members.some((member) => member.mayHaveAdded(list, shown));
    return mayHaveIt ? { server, name: shown } : undefined;
  }

  #inMembers(list: Named, shown: string): Target | undefined {
    const listing = this.members.filter((member) => member.ownName(list, shown) !== undefined);
    refuseAmbiguous(shown, listing);
    if (listing[0]) return { server: listing[0].server, name: listing[0].ownName(list, shown) as string };
    if (list !== 'tools' || this.server.tools.get(shown)?.definition) return undefined;
    const [one, other] = this.members.filter(({ appTools }) => appTools.has(shown));
    if (!one || !other) return one && { server: one.server, name: shown };
    throw conflict(
      `The views of both "${one.server.slug}" and "${other.server.slug}" have a tool ${shown.slice(0, 200)}, and a call does not say which view it is from. Compose them in two servers.`,
    );
  }
}

const views = new WeakMap<LiveServer, ToolView>();

export function viewOf(server: LiveServer): ToolView {
  let view = views.get(server);
  if (!view) views.set(server, (view = new ToolView(server)));
  return view;
}
