import { type Caller, conflict } from '@berth/contracts';
import { hasFixedLists, type LiveServer, type LiveTool, toolShownAs } from '../servers/live-server.ts';
import { MemberView, type Named } from './member-view.ts';
import { mayAsk } from '../servers/policy/tool-policy.ts';
import { shapesOf, type ToolShapes } from '../servers/policy/tool-shapes.ts';

/** The server that has a tool or a prompt, and the item's name there. */
export interface Target {
  server: LiveServer;
  name: string;
}

/** A member's deploy can add a name that another member has. Such a call is refused, and not sent to either. */
export function refuseAmbiguous(what: string, [one, other]: MemberView[]): void {
  if (!one || !other) return;
  throw conflict(
    `Both "${one.server.slug}" and "${other.server.slug}" now offer ${what.slice(0, 200)}. Deploy the composed server with a prefix for one, or without that item.`,
  );
}

/** Maps what a server's callers see to what is called. Lists, search and calls all read it. */
export class ToolView {
  readonly members: MemberView[];
  /** The renaming and hiding by the server's own policy. `find` takes names from before that renaming. */
  readonly shapes: ToolShapes;

  constructor(private readonly server: LiveServer) {
    this.shapes = shapesOf(server);
    this.members = (server.members ?? []).map(({ server: member, choice }) => new MemberView(member, choice));
  }

  /** A tool of its manifest, unless a policy hides it from this caller. */
  offered(shown: string, caller: Caller): LiveTool | undefined {
    const own = this.shapes.ownName(shown) ?? shown;
    const isHiddenByMember = this.members.some((member) => {
      const name = member.ownName('tools', own);
      return name !== undefined && !toolShownAs(member.server, name, caller);
    });
    return isHiddenByMember ? undefined : toolShownAs(this.server, shown, caller);
  }

  /** Whether a call of the tool can become a task: because it is long, or to wait for a person. */
  mayWait(shown: string): boolean {
    const { server, members } = this;
    const own = this.shapes.ownName(shown);
    if (own === undefined || shown === server.waitTool) return false;
    return (
      server.tools.get(own)?.longRunning === true ||
      mayAsk(server, own) ||
      members.some((member) => {
        const name =
          member.ownName('tools', own) ??
          (member.mayHaveAdded('tools', own) ? own.slice(member.prefix.length) : undefined);
        return name !== undefined && viewOf(member.server).mayWait(name);
      })
    );
  }

  /** Undefined if there is certainly no such item. A running server may have items that its manifest lacks. */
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

/** Whether a call of any of its tools can become a task. */
export const hasWaits = (server: LiveServer): boolean =>
  server.members
    ? server.waitsBy !== undefined || server.members.some((member) => hasWaits(member.server))
    : [...server.tools].some(([name, { longRunning }]) => longRunning || mayAsk(server, name));
