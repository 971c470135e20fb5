import { CANCELLED, checkInput, isJsonObject, type JsonObject, type Reply } from '@berth/contracts';
import type { z } from 'zod';
import { isVisibleTo, knowsApps } from '../../calls/apps.ts';
import { argumentsOf, type Backend, type Call } from '../../calls/call.ts';
import type { ListMethod } from '../../calls/lists.ts';
import { forMember } from '../../calls/member-calls.ts';
import type { Named } from '../../calls/member-view.ts';
import type { Pipeline } from '../../calls/pipeline.ts';
import { invalidParams, type Outcome, toolError, unknownTool } from '../../calls/server-call.ts';
import type { TaskCalls } from '../../calls/tasks/task-calls.ts';
import { type Target, viewOf } from '../../calls/tool-view.ts';
import { invalidRequest } from '../../core/problems.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { MemberLists } from './member-lists.ts';
import { type MemberResources, notFound } from './member-resources.ts';
import { asSchemas, CALL_TOOL, CallInput, findTools, SEARCH_TOOL, SearchInput } from './search-mode.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import type { Scripts } from '../../calls/scripts/scripts.ts';
import { asSignatures, RUN_TOOL, RunInput } from './code-mode.ts';

const modeOf = ({ server }: Call) => server.settings.compose?.mode ?? 'list';
const badInput = (error: z.ZodError): Outcome => ({
  result: toolError(invalidRequest(error.issues).message),
});

const ifCancelled =
  ({ listener: { signal } }: Call) =>
  (error: unknown): Reply => {
    if (signal.aborted && error === signal.reason) return CANCELLED;
    throw error;
  };

/** Sends each request through the pipeline again, as its member's, so that none of the member's checks can be forgotten. */
export class ComposedBackend implements Backend {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly tasks: TaskCalls,
    private readonly lists: MemberLists,
    private readonly resources: MemberResources,
    private readonly scripts: Scripts,
  ) {}

  list(call: Call, method: ListMethod): Promise<JsonObject[] | Reply> {
    return this.#list(call, method).catch(ifCancelled(call));
  }

  invoke(call: Call): Promise<Outcome> {
    return this.#invoke(call).catch(ifCancelled(call));
  }

  async #list(call: Call, method: ListMethod): Promise<JsonObject[]> {
    if (method === 'tools/list' && modeOf(call) !== 'list') return call.server.manifest.tools;
    const items = await this.lists.list(call, method);
    const isForApps = method === 'tools/list' && knowsApps(call.request.capabilities);
    if (!isForApps) return items;
    const { shapes } = viewOf(call.server);
    const offered = items.filter(
      ({ name }) => shapes.shownName(String(name), call.request.caller) !== undefined,
    );
    return [...items, ...this.lists.appTools(call, offered)];
  }

  async #invoke(call: Call): Promise<Outcome> {
    const { method, params } = call.request;
    if (method === 'tools/call') return await this.#callTool(call);
    const isCompletion = method === 'completion/complete';
    const subject = isCompletion && isJsonObject(params.ref) ? params.ref : params;
    if (method === 'prompts/get' || (isCompletion && subject.type === 'ref/prompt')) {
      const target = await this.#memberWith(call, 'prompts', subject.name);
      if (!target) return invalidParams(`Unknown prompt: ${JSON.stringify(subject.name)?.slice(0, 200)}`);
      const { server, name } = target;
      return await this.#pass(call, server, isCompletion ? { ref: { ...subject, name } } : { name });
    }
    if (typeof subject.uri !== 'string') return notFound(subject.uri);
    if (!isCompletion) return await this.resources.read(call, subject.uri);
    const holder = await this.resources.withTemplate(call, subject.uri);
    return holder ? await this.#pass(call, holder, {}) : notFound(subject.uri);
  }

  async #memberWith(call: Call, list: Named, name: unknown): Promise<Target | undefined> {
    const target = typeof name === 'string' ? viewOf(call.server).find(list, name) : undefined;
    return target?.server === call.server ? await this.lists.added(call, list, target.name) : target;
  }

  async #callTool(call: Call): Promise<Outcome> {
    const { name, arguments: given = {} } = call.request.params;
    const mode = modeOf(call);
    if (mode !== 'list' && name === SEARCH_TOOL) {
      const { data, error } = checkInput(SearchInput, given);
      if (error) return badInput(error);
      const all = viewOf(call.server).shapes.offered(
        await this.lists.list(call, 'tools/list'),
        call.request.caller,
      );
      const tools = all.filter((tool) => isVisibleTo('model', tool));
      const found = await findTools(call.server, tools, data);
      return { result: mode === 'code' ? asSignatures(found) : asSchemas(found), meta: call.listMeta };
    }
    if (call.scriptStep)
      return await this.#callFound(call, { name: String(call.calledAs), arguments: given as JsonObject });
    if (mode === 'code' && name === RUN_TOOL) return await this.#runCode(call);
    if (mode === 'search' && name === CALL_TOOL) {
      const { data, error } = checkInput(CallInput, given);
      return error ? badInput(error) : await this.#callFound(call, data);
    }
    const isKnown = call.target && call.target.server !== call.server;
    const target = isKnown ? call.target : await this.lists.added(call, 'tools', String(name));
    return target
      ? await this.#pass(call, target.server, { name: target.name })
      : unknownTool(String(call.calledAs));
  }

  async #runCode(call: Call): Promise<Outcome> {
    const { server, request } = call;
    const { data, error } = checkInput(RunInput, argumentsOf(call));
    if (error) return badInput(error);
    if (data.code !== undefined) return await this.scripts.start(call);
    const params = { name: server.waitTool, arguments: data };
    return await this.tasks.wait({ ...call, request: { ...request, params } });
  }

  async #callFound(call: Call, params: z.infer<typeof CallInput>): Promise<Outcome> {
    if (params.name === call.server.waitTool)
      return await this.tasks.wait({ ...call, request: { ...call.request, params } });
    const { caller } = call.request;
    const name = viewOf(call.server).shapes.ownName(params.name, caller);
    const target = await this.#memberWith(call, 'tools', name);
    const own = target && shapesOf(target.server).ownName(target.name, caller);
    // Clients hide app-only tools from their model, but cannot do so through `call_tool`.
    if (target && own !== undefined && isVisibleTo('model', target.server.tools.get(own)?.definition ?? {}))
      return await this.#pass({ ...call, calledAs: params.name }, target.server, {
        ...params,
        name: target.name,
      });
    return {
      result: toolError(
        `There is no tool "${params.name.slice(0, 200)}". Find its name with ${SEARCH_TOOL}.`,
      ),
    };
  }

  async #pass(call: Call, member: LiveServer, changed: JsonObject): Promise<Outcome> {
    const params = { ...call.request.params, ...changed };
    const outcome = await this.pipeline.run(forMember(call, member, params), call.listener);
    await this.resources.noteLinks(call, member, outcome);
    return outcome;
  }
}
