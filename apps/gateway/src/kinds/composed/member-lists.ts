import { ATTR, BerthError, type JsonObject } from '@berth/contracts';
import type { Backends } from '../../calls/backends.ts';
import type { Call } from '../../calls/call.ts';
import { type ListMethod, listNameOf } from '../../calls/lists.ts';
import { forMember } from '../../calls/member-calls.ts';
import { addressOf, type MemberView, type Named } from '../../calls/member-view.ts';
import type { Pipeline } from '../../calls/pipeline.ts';
import type { ResourceHolders } from '../../calls/resource-holders.ts';
import { hasScopes } from '../../servers/who-may-use.ts';
import { refuseAmbiguous, type Target, viewOf } from '../../calls/tool-view.ts';
import { mayBeChanged } from '../../servers/plain-name.ts';
import { withoutRepeats } from './composition.ts';

interface MemberList {
  member: MemberView;
  items: JsonObject[];
  /** The items under the member's own names. */
  own?: JsonObject[];
  failure?: { server: string; code: string | number; message: string };
  /** Whether the caller may know of the member. */
  maySee?: boolean;
}

const DENIALS = new Set(['unauthenticated', 'insufficient_scope', 'refused_by_server']);

export class MemberLists {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly backends: Backends,
    private readonly holders: ResourceHolders,
  ) {}

  /** What the members offer this caller now, under the names that callers see. */
  async list(call: Call, method: ListMethod): Promise<JsonObject[]> {
    const lists = await this.#listsOf(viewOf(call.server).members, call, method);
    const failed = lists.flatMap(({ failure }) => failure ?? []);
    // Messages are left out: they may be a member's own text, which counts as a payload.
    const causes = failed.map(({ server, code }) => `${server} (${code})`).join(', ');
    if (causes) call.span?.span.setAttribute(ATTR.advice, `The list lacks these members: ${causes}.`);
    const shown = lists.flatMap(({ failure, maySee }) => (maySee && failure) || []);
    if (shown.length > 0) call.listMeta = { 'berth/members-left-out': shown };
    return withoutRepeats(
      listNameOf(method),
      lists.flatMap(({ items }) => items),
    );
  }

  /** The tools again under the names that views call, for a client that checks such a call against its list. */
  appTools(call: Call, listed: JsonObject[]): JsonObject[] {
    const shown = new Set(listed.map(({ name }) => name));
    const offered = viewOf(call.server).members.flatMap((member) =>
      [...member.appTools.values()].filter(
        ({ name }) => shown.has(member.shownName(name)) && !shown.has(name),
      ),
    );
    return withoutRepeats('tools', offered);
  }

  /** Finds an item that a member added at run time. */
  async added(call: Call, list: Named, shown: string): Promise<Target | undefined> {
    const members = viewOf(call.server).members.filter((member) => member.mayHaveAdded(list, shown));
    const byPrefix = (member: MemberView) => ({
      server: member.server,
      name: shown.slice(member.prefix.length),
    });
    const [first, second] = members;
    if (!first || (!second && !mayBeChanged(shown))) return first && byPrefix(first);
    const having = (await this.#listsOf(members, call, `${list}/list`)).flatMap(({ member, own = [] }) => {
      const name = own
        .map((item) => String(item.name))
        .find((each) => member.isChosen(list, each) && member.shownName(each) === shown);
      return name === undefined ? [] : { member, name };
    });
    refuseAmbiguous(
      shown,
      having.map(({ member }) => member),
    );
    if (having[0]) return { server: having[0].member.server, name: having[0].name };
    return second || !first.isChosen(list, byPrefix(first).name) ? undefined : byPrefix(first);
  }

  /** Throws the signal's reason if the call was cancelled, so that a cancellation is not reported as failed members. */
  async #listsOf(members: MemberView[], call: Call, method: ListMethod): Promise<MemberList[]> {
    const lists = await Promise.all(
      members.map(async (member) => ({ member, ...(await this.#listOf(member, call, method)) })),
    );
    if (lists.some(({ failure }) => failure?.code === 'cancelled')) call.listener.signal.throwIfAborted();
    return lists;
  }

  /** Empty if the member refuses this caller or fails, so that one broken member does not hide the others. */
  async #listOf(member: MemberView, call: Call, method: ListMethod): Promise<Omit<MemberList, 'member'>> {
    const { server } = member;
    const list = listNameOf(method);
    const asked = forMember(call, server, {});
    let maySee = hasScopes(asked.request.caller, server) && !server.manifest.middleware;
    const outcome = await this.pipeline
      .run(
        { ...asked, request: { ...asked.request, method }, partOf: call.parent },
        {
          signal: call.listener.signal,
          traced() {},
          notify: (notification) => call.listener.notify(notification),
        },
        {
          call: async (admitted) => {
            maySee = true;
            const items = await this.backends.offered(admitted, method);
            return Array.isArray(items) ? { result: { items } } : items;
          },
        },
      )
      .catch((error: unknown) => {
        // A rate limit fails the whole list. Otherwise the client would cache a list that lacks this member.
        if (!(error instanceof BerthError) || error.code === 'rate_limited') throw error;
        return { error };
      });
    if ('result' in outcome) {
      const items = outcome.result.items as JsonObject[];
      if (items === server.manifest[list]) return { items: member.recorded[list], own: items };
      const offered = member.offered(list, items);
      if (list === 'resources' || list === 'resource_templates')
        await this.holders.remember(call.server, call.request.caller, server, offered.map(addressOf));
      return { items: offered, own: items };
    }
    const cause = 'failure' in outcome ? outcome.failure : 'error' in outcome && outcome.error;
    if (!cause || DENIALS.has(String(cause.code))) return { items: [] };
    return { items: [], failure: { server: server.slug, code: cause.code, message: cause.message }, maySee };
  }
}
