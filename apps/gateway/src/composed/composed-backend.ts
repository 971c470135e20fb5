import {
  BerthError,
  type Caller,
  identityOf,
  isJsonObject,
  type JsonObject,
  type SpanParent,
} from '@berth/contracts';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Admission, requireScopes } from '../calls/admission.ts';
import { isListMethod, type ListMethod, listNameOf, Lists } from '../calls/lists.ts';
import {
  type CallListener,
  invalidParams,
  type Outcome,
  type ServerCall,
  toolError,
  unknownTool,
} from '../calls/server-call.ts';
import { externalIdentity } from '../oauth/external/external-callers.ts';
import type { LiveServer } from '../servers/live-server.ts';
import { TaskCalls } from '../tasks/task-calls.ts';
import { withoutRepeats } from './composition.ts';
import type { Member, Named } from './member.ts';
import { CALL_TOOL, CallInput, findTools, SEARCH_TOOL, SearchInput } from './search-mode.ts';

/** One request to a composed server. */
export interface Passing {
  call: ServerCall;
  parent: SpanParent;
  listener: CallListener;
  members: Member[];
  /** Sends a call through the pipeline from its start. */
  admit(call: ServerCall): Promise<Outcome>;
}

/** A member's deploy can give it a name that another has. The call must then not go to whichever comes first. */
function refuseShared(what: string, [one, other]: Member[]): void {
  if (!one || !other) return;
  throw new BerthError(
    'conflict',
    `Both "${one.server.slug}" and "${other.server.slug}" now offer ${what.slice(0, 200)}. Deploy the composed server with a prefix for one, or without that item.`,
  );
}

function ownerOf(members: Member[], list: Named, shown: unknown): [Member, string] | undefined {
  if (typeof shown !== 'string') return undefined;
  refuseShared(
    shown,
    members.filter((member) => member.ownName(list, shown) !== undefined),
  );
  for (const lookUp of ['ownName', 'possibleName'] as const) {
    for (const member of members) {
      const name = member[lookUp](list, shown);
      if (name !== undefined) return [member, name];
    }
  }
  return undefined;
}

function holderOf(members: Member[], uri: unknown): Member | undefined {
  if (typeof uri !== 'string') return undefined;
  const claims = members.map((member) => member.claimOn(uri));
  const best = Math.max(0, ...claims);
  const holders = members.filter((_member, index) => claims[index] === best);
  if (best > 0) refuseShared(uri, holders);
  return holders[0];
}

/** Code keeps things under `caller.id`, and two issuers can give the same id. So only one's callers keep theirs. */
function callerAt({ issuer }: LiveServer, caller: Caller): Caller {
  const identity = identityOf(caller);
  return issuer && identity === externalIdentity(issuer, caller.id) ? caller : { ...caller, id: identity };
}

/** The same request at a member. Handles are the composed server's, since that is where the client comes back. */
function forMember({ call, parent }: Passing, { server }: Member, params: JsonObject): ServerCall {
  const {
    waitTool,
    settings: { handoff, handoff_after_ms },
  } = call.server;
  return {
    ...call,
    server: { ...server, waitTool, settings: { ...server.settings, handoff, handoff_after_ms } },
    request: { ...call.request, params, caller: callerAt(server, call.request.caller) },
    traceparent: `00-${parent.traceId}-${parent.spanId}-01`,
  };
}

const pass = (passing: Passing, member: Member, changed: JsonObject = {}) =>
  passing.admit(forMember(passing, member, { ...passing.call.request.params, ...changed }));

const badInput = (error: z.ZodError): Outcome => ({ result: toolError(z.prettifyError(error)) });

/** Composed servers. A member admits each call as if it had come to its own URL, so none of its checks is weakened. */
@Injectable()
export class ComposedBackend {
  constructor(
    private readonly admission: Admission,
    private readonly lists: Lists,
    private readonly tasks: TaskCalls,
  ) {}

  async serve(passing: Passing): Promise<Outcome> {
    const { call, members } = passing;
    const { method, params } = call.request;
    const isSearched = call.server.settings.compose?.mode === 'search';
    if (isListMethod(method))
      return await this.lists.page(method, call, async () =>
        isSearched && method === 'tools/list' ? call.server.manifest.tools : this.#list(method, passing),
      );
    if (method === 'tools/call')
      return await (isSearched ? this.#inSearchMode(passing) : this.#callTool(passing));
    if (!['prompts/get', 'resources/read', 'completion/complete'].includes(method))
      return { error: { code: METHOD_NOT_FOUND, message: `Method not found: ${method.slice(0, 200)}` } };

    const isCompletion = method === 'completion/complete';
    const subject = isCompletion && isJsonObject(params.ref) ? params.ref : params;
    if (method === 'prompts/get' || (isCompletion && subject.type === 'ref/prompt')) {
      const [member, name] = ownerOf(members, 'prompts', subject.name) ?? [];
      if (!member) return invalidParams(`Unknown prompt: ${JSON.stringify(subject.name)?.slice(0, 200)}`);
      return await pass(passing, member, isCompletion ? { ref: { ...subject, name } } : { name });
    }
    const member = holderOf(members, subject.uri);
    return member
      ? await pass(passing, member)
      : { error: { code: INVALID_PARAMS, message: 'Resource not found', data: { uri: subject.uri } } };
  }

  async #callTool(passing: Passing): Promise<Outcome> {
    const { call, members, listener } = passing;
    const { server, request, continuation } = call;
    requireScopes(request.caller, server);
    if (request.params.name === server.waitTool) {
      return await (continuation && 'task' in continuation
        ? this.tasks.answer(call, continuation, listener)
        : this.tasks.wait(call, listener));
    }
    const [member, name] = ownerOf(members, 'tools', request.params.name) ?? [];
    return member ? await pass(passing, member, { name }) : unknownTool(String(request.params.name));
  }

  async #inSearchMode(passing: Passing): Promise<Outcome> {
    const { call } = passing;
    const { name, arguments: given = {} } = call.request.params;
    if (name !== SEARCH_TOOL && name !== CALL_TOOL) return await this.#callTool(passing);
    requireScopes(call.request.caller, call.server);
    if (name === SEARCH_TOOL) {
      const { data, error } = SearchInput.safeParse(given);
      return error ? badInput(error) : { result: findTools(await this.#list('tools/list', passing), data) };
    }
    const { data, error } = CallInput.safeParse(given);
    if (error) return badInput(error);
    if (data.name !== call.server.waitTool && !ownerOf(passing.members, 'tools', data.name))
      return {
        result: toolError(
          `There is no tool "${data.name.slice(0, 200)}". Find its name with ${SEARCH_TOOL}.`,
        ),
      };
    const request = { ...call.request, params: { ...call.request.params, ...data } };
    return await this.#callTool({ ...passing, call: { ...call, request } });
  }

  async #list(method: ListMethod, passing: Passing): Promise<JsonObject[]> {
    const lists = await Promise.all(passing.members.map((member) => this.#listOf(member, method, passing)));
    return withoutRepeats(listNameOf(method), lists.flat());
  }

  /** Nothing, if the member would not show this caller its list. One that is broken must not hide the others. */
  async #listOf(member: Member, method: ListMethod, passing: Passing): Promise<JsonObject[]> {
    const { parent, listener } = passing;
    const list = listNameOf(method);
    const asked = forMember(passing, member, {});
    const call = { ...asked, request: { ...asked.request, method } };
    const { manifest } = member.server;
    try {
      requireScopes(call.request.caller, member.server);
      if (manifest.middleware && (await this.admission.askMiddleware(call, parent, listener))) return [];
      const items = await this.lists.whole(method, call, parent, listener);
      if (items === manifest[list]) return member.recorded[list];
      return Array.isArray(items) ? member.offered(list, items) : [];
    } catch (error) {
      if (error instanceof BerthError) return [];
      throw error;
    }
  }
}
