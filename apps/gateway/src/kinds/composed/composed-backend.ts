import { ATTR, BerthError, isJsonObject, type JsonObject } from '@berth/contracts';
import { Cancellation } from '@berth/hot-path';
import { INVALID_PARAMS } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Backends } from '../../calls/backends.ts';
import type { Backend, Call } from '../../calls/call.ts';
import { type ListMethod, listNameOf } from '../../calls/lists.ts';
import type { MemberView, Named } from '../../calls/member-view.ts';
import type { Pipeline } from '../../calls/pipeline.ts';
import { hasScopes } from '../../calls/scopes.ts';
import {
  invalidParams,
  type Outcome,
  type ServerCall,
  toolError,
  unknownTool,
} from '../../calls/server-call.ts';
import type { TaskCalls } from '../../calls/tasks/task-calls.ts';
import { type Target, viewOf } from '../../calls/tool-view.ts';
import { callerAt } from '../../servers/caller-ids.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { withoutRepeats } from './composition.ts';
import { CALL_TOOL, CallInput, findTools, SEARCH_TOOL, SearchInput } from './search-mode.ts';

interface MemberList {
  items: JsonObject[];
  failure?: { server: string; code: string | number; message: string };
  /** Whether the caller may know of the member. */
  maySee?: boolean;
}

const DENIALS = new Set(['unauthenticated', 'insufficient_scope', 'refused_by_server']);

/** The same request at a member. */
function forMember(call: Call, server: LiveServer, params: JsonObject): ServerCall {
  const { request, parent } = call;
  return {
    ...call,
    server,
    request: { ...request, params, caller: callerAt(server, request.caller) },
    traceparent: `00-${parent.traceId}-${parent.spanId}-01`,
  };
}

function memberWith({ server }: Call, list: Named, name: unknown): Target | undefined {
  const target = typeof name === 'string' ? viewOf(server).find(list, name) : undefined;
  return target?.server === server ? undefined : target;
}

const isSearched = ({ server }: Call) => server.settings.compose?.mode === 'search';
const badInput = (error: z.ZodError): Outcome => ({ result: toolError(z.prettifyError(error)) });

/** Sends each request through the pipeline again, as its member's, so that none of the member's checks can be forgotten. */
export class ComposedBackend implements Backend {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly backends: Backends,
    private readonly tasks: TaskCalls,
  ) {}

  list(call: Call, method: ListMethod): JsonObject[] | Promise<JsonObject[]> {
    return isSearched(call) && method === 'tools/list'
      ? call.server.manifest.tools
      : this.#listMembers(call, method);
  }

  async invoke(call: Call): Promise<Outcome> {
    const { method, params } = call.request;
    if (method === 'tools/call') return await this.#callTool(call);
    const isCompletion = method === 'completion/complete';
    const subject = isCompletion && isJsonObject(params.ref) ? params.ref : params;
    if (method === 'prompts/get' || (isCompletion && subject.type === 'ref/prompt')) {
      const target = memberWith(call, 'prompts', subject.name);
      if (!target) return invalidParams(`Unknown prompt: ${JSON.stringify(subject.name)?.slice(0, 200)}`);
      const { server, name } = target;
      return await this.#pass(call, server, isCompletion ? { ref: { ...subject, name } } : { name });
    }
    const holder = typeof subject.uri === 'string' && viewOf(call.server).holderOf(subject.uri);
    return holder
      ? await this.#pass(call, holder, {})
      : { error: { code: INVALID_PARAMS, message: 'Resource not found', data: { uri: subject.uri } } };
  }

  async #callTool(call: Call): Promise<Outcome> {
    const { server, request, target } = call;
    const { name, arguments: given = {} } = request.params;
    if (isSearched(call) && name === SEARCH_TOOL) {
      const { data, error } = SearchInput.safeParse(given);
      return error
        ? badInput(error)
        : { result: findTools(await this.#listMembers(call, 'tools/list'), data), meta: call.listMeta };
    }
    if (isSearched(call) && name === CALL_TOOL) {
      const { data, error } = CallInput.safeParse(given);
      return error ? badInput(error) : await this.#callFound(call, data);
    }
    return target && target.server !== server
      ? await this.#pass(call, target.server, { name: target.name })
      : unknownTool(String(name));
  }

  #callFound(call: Call, params: z.infer<typeof CallInput>): Outcome | Promise<Outcome> {
    if (params.name === call.server.waitTool)
      return this.tasks.wait({ ...call, request: { ...call.request, params } });
    const target = memberWith(call, 'tools', params.name);
    if (target) return this.#pass(call, target.server, { ...params, name: target.name });
    return {
      result: toolError(
        `There is no tool "${params.name.slice(0, 200)}". Find its name with ${SEARCH_TOOL}.`,
      ),
    };
  }

  #pass(call: Call, member: LiveServer, changed: JsonObject): Promise<Outcome> {
    return this.pipeline.run(forMember(call, member, { ...call.request.params, ...changed }), call.listener);
  }

  async #listMembers(call: Call, method: ListMethod): Promise<JsonObject[]> {
    // A cancellation tells one listener, so each member needs its own.
    const asked = viewOf(call.server).members.map((member) => ({ member, cancellation: new Cancellation() }));
    call.listener.cancellation.onCancel(() => asked.forEach(({ cancellation }) => cancellation.cancel()));
    const lists = await Promise.all(
      asked.map(({ member, cancellation }) => this.#listOf(member, call, method, cancellation)),
    );
    const failed = lists.flatMap(({ failure }) => failure ?? []);
    // Without the messages, which may be the member's own text, and so a payload.
    const causes = failed.map(({ server, code }) => `${server} (${code})`).join(', ');
    if (causes) call.span?.span.setAttribute(ATTR.advice, `The list lacks these members: ${causes}.`);
    const shown = lists.flatMap(({ failure, maySee }) => (maySee && failure) || []);
    if (shown.length > 0) call.listMeta = { 'berth/members-left-out': shown };
    return withoutRepeats(
      listNameOf(method),
      lists.flatMap(({ items }) => items),
    );
  }

  /** Nothing, if the member would not show this caller its list. One that is broken must not hide the others. */
  async #listOf(
    member: MemberView,
    call: Call,
    method: ListMethod,
    cancellation: Cancellation,
  ): Promise<MemberList> {
    const { server } = member;
    const list = listNameOf(method);
    const asked = forMember(call, server, {});
    let maySee = hasScopes(asked.request.caller, server) && !server.manifest.middleware;
    const outcome = await this.pipeline
      .run(
        { ...asked, request: { ...asked.request, method }, partOf: call.parent },
        { cancellation, traced() {}, notify: (notification) => call.listener.notify(notification) },
        {
          call: async (admitted) => {
            maySee = true;
            const items = await this.backends.of(server).list(admitted, method);
            return Array.isArray(items) ? { result: { items } } : items;
          },
        },
      )
      .catch((error: unknown) => {
        // A client would keep a list that lacks this member, though the limit passes within a minute.
        if (!(error instanceof BerthError) || error.code === 'rate_limited') throw error;
        return { error };
      });
    if ('result' in outcome) {
      const items = outcome.result.items as JsonObject[];
      return { items: items === server.manifest[list] ? member.recorded[list] : member.offered(list, items) };
    }
    const cause = 'failure' in outcome ? outcome.failure : 'error' in outcome && outcome.error;
    if (!cause || DENIALS.has(String(cause.code))) return { items: [] };
    return { items: [], failure: { server: server.slug, code: cause.code, message: cause.message }, maySee };
  }
}
