import { isDeepStrictEqual } from 'node:util';
import { BerthError, isJsonObject, type JsonObject } from '@berth/contracts';
import { INVALID_PARAMS } from '@modelcontextprotocol/server';
import type { Call } from '../../calls/call.ts';
import { forMember } from '../../calls/member-calls.ts';
import { addressOf, type MemberView } from '../../calls/member-view.ts';
import type { Pipeline } from '../../calls/pipeline.ts';
import type { ResourceHolders } from '../../calls/resource-holders.ts';
import type { Outcome } from '../../calls/server-call.ts';
import { refuseAmbiguous, viewOf } from '../../calls/tool-view.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { MemberLists } from './member-lists.ts';

export const notFound = (uri: unknown): Outcome => ({
  error: { code: INVALID_PARAMS, message: 'Resource not found', data: { uri } },
});

const objectsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isJsonObject) : []);

/** The resources that a tool's result, a prompt or another resource points to. */
function urisIn({ content, contents, messages }: JsonObject): string[] {
  const blocks = objectsIn([content, contents, objectsIn(messages).map((each) => each.content)].flat());
  return blocks
    .map(({ uri, resource }) => (isJsonObject(resource) ? resource.uri : uri))
    .filter((uri) => typeof uri === 'string');
}

function sharesScheme({ recorded }: MemberView, uri: string): boolean {
  const scheme = uri.slice(0, uri.indexOf(':') + 1);
  return [...recorded.resources, ...recorded.resource_templates].some((each) =>
    addressOf(each).startsWith(scheme),
  );
}

const contentsOf = (outcome: Outcome) => ('result' in outcome ? outcome.result.contents : undefined);

interface Search {
  call: Call;
  /** What each member answered, or how it refused. */
  answers: Map<MemberView, Outcome | BerthError>;
}

/** Routes a resource request to the member that has the resource, listed or not. */
export class MemberResources {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly holders: ResourceHolders,
    private readonly lists: MemberLists,
  ) {}

  async noteLinks({ server, request }: Call, member: LiveServer, outcome: Outcome): Promise<void> {
    if ('result' in outcome)
      await this.holders.remember(server, request.caller, member, urisIn(outcome.result));
  }

  /** The member whose template a completion is for. */
  async withTemplate(call: Call, template: string): Promise<LiveServer | undefined> {
    const { members, why } = this.holders.of(call.server, call.request.caller, template);
    if (why !== 'unknown') refuseAmbiguous(template, members);
    if (why !== 'unknown' || members.length < 2) return members[0]?.server;
    await this.lists.list(call, 'resources/templates/list');
    const found = this.holders.of(call.server, call.request.caller, template);
    return found.why === 'named' ? found.members[0]?.server : undefined;
  }

  async read(call: Call, uri: string): Promise<Outcome> {
    const { server, request, continuation } = call;
    const holders = () => this.holders.of(server, request.caller, uri);
    const { members, why } = holders();
    if (why === 'listed') refuseAmbiguous(uri, members);
    const search: Search = { call, answers: new Map() };
    // A call that carries answers reaches its waiting handler through any member.
    if (members[0] && (why === 'listed' || continuation)) return await this.#ask(search, members[0]);

    const known = why !== 'unknown' && (await this.#among(search, members, uri));
    if (known) return known;
    const others = viewOf(server).members.filter((member) => member.closenessTo(uri) >= 0);
    // A URI may hold private data, so check the members' lists before sending it to each member.
    if (others.length > 1) await this.lists.list(call, 'resources/list');
    const named = holders();
    const groups = [
      named.why === 'named' ? named.members : [],
      others.filter((each) => sharesScheme(each, uri)),
      others,
    ];
    for (const group of groups) {
      const found = await this.#among(search, group, uri);
      if (found) return found;
    }
    // Only the likeliest member's error is about this resource.
    const [first] = why !== 'unknown' || others.length === 1 ? search.answers.values() : [];
    const answer =
      first ??
      [...search.answers.values()].find((each) => !(each instanceof BerthError) && 'failure' in each);
    if (answer instanceof BerthError) throw answer;
    return answer ?? notFound(uri);
  }

  /** Asks each member. If several return different contents, the request is refused as ambiguous. */
  async #among(search: Search, members: MemberView[], uri: string): Promise<Outcome | undefined> {
    const { call, answers } = search;
    let found: { member: MemberView; outcome: Outcome } | undefined;
    for (const member of members.filter((each) => !answers.has(each))) {
      if (call.listener.signal.aborted) break;
      const outcome = await this.#ask(search, member).catch((error: unknown) => {
        if (error instanceof BerthError && !/rate_limited|quota/.test(error.code)) return error;
        throw error;
      });
      answers.set(member, outcome);
      if (outcome instanceof BerthError) continue;
      if ('input' in outcome) return outcome;
      const contents = contentsOf(outcome);
      if (objectsIn(contents).length === 0) continue;
      if (found && !isDeepStrictEqual(contentsOf(found.outcome), contents))
        refuseAmbiguous(uri, [found.member, member]);
      found ??= { member, outcome };
    }
    if (found) await this.noteLinks(call, found.member.server, found.outcome);
    return found?.outcome;
  }

  #ask({ call, answers }: Search, { server }: MemberView): Promise<Outcome> {
    const isCounted = [...answers.values()].some((answer) => !(answer instanceof BerthError));
    return this.pipeline.run({ ...forMember(call, server, call.request.params), isCounted }, call.listener);
  }
}
