import {
  type CallRequest,
  isJsonObject,
  METHODS,
  PREPARED,
  type Reply,
  type SpanParent,
  type WorkerLink,
} from '@berth/contracts';
import { METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Given } from '../dependencies.ts';
import type { LiveTool } from '../servers/live-server.ts';
import { TaskCalls } from '../tasks/task-calls.ts';
import { requireScopes } from './admission.ts';
import { DirectCalls } from './direct-calls.ts';
import { type Idempotency, idempotencyOf } from './idempotency.ts';
import { KeyedCalls } from './keyed-calls.ts';
import { hasFixedLists, isListMethod, Lists } from './lists.ts';
import {
  type Backend,
  type CallListener,
  callUnasked,
  forWorker,
  invalidParams,
  needsTasks,
  type Outcome,
  type ServerCall,
  unknownTool,
} from './server-call.ts';

/** The other methods that reach a server, each with the parameter that says what it is about. */
const SUBJECTS = new Map([
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['completion/complete', 'ref'],
]);

function checkParams({ method, params }: CallRequest, subject: string): Reply | undefined {
  if (!(subject === 'ref' ? isJsonObject(params.ref) : typeof params[subject] === 'string')) {
    return invalidParams(`${method} needs params.${subject}.`);
  }
  const hasGoodArguments =
    params.arguments === undefined || params.arguments === null || isJsonObject(params.arguments);
  return hasGoodArguments ? undefined : invalidParams('params.arguments must be an object.');
}

/** Servers that tenants upload. */
@Injectable()
export class SandboxBackend implements Backend {
  constructor(
    @Given('worker') private readonly worker: WorkerLink,
    private readonly lists: Lists,
    private readonly direct: DirectCalls,
    private readonly keyed: KeyedCalls,
    private readonly tasks: TaskCalls,
  ) {}

  call(call: ServerCall, parent: SpanParent, listener: CallListener): Outcome | Promise<Outcome> {
    const { server, request } = call;
    const { method } = request;
    if (method === 'tools/call') return this.#callTool(call, parent, listener);
    if (isListMethod(method))
      return this.lists.page(method, call, () => this.lists.whole(method, call, parent, listener));
    const subject = SUBJECTS.get(method);
    if (!subject)
      return { error: { code: METHOD_NOT_FOUND, message: `Method not found: ${method.slice(0, 200)}` } };
    return (
      checkParams(request, subject) ??
      (subject === 'ref'
        ? callUnasked(this.worker, forWorker(server, request, parent), listener)
        : this.direct.call(call, parent, listener))
    );
  }

  #callTool(call: ServerCall, parent: SpanParent, listener: CallListener): Outcome | Promise<Outcome> {
    const { server, request, continuation } = call;
    const name = request.params.name as string;
    const tool = server.tools.get(name);
    try {
      requireScopes(request.caller, server, tool?.scopes);
    } catch (refusal) {
      if (hasFixedLists(server.manifest)) throw refusal;
      requireScopes(request.caller, server);
      return this.#ifHidden(call, parent, listener).then((hidden) => hidden ?? Promise.reject(refusal));
    }
    const malformed = checkParams(request, 'name');
    if (malformed) return malformed;
    if (continuation && 'task' in continuation) return this.tasks.answer(call, continuation, listener);
    if (name === server.waitTool) return this.tasks.wait(call, listener);
    if (!tool?.definition && hasFixedLists(server.manifest)) return unknownTool(name);
    const idempotency = idempotencyOf(call);
    if (idempotency) return this.#callOnce(tool, idempotency, call, parent, listener);
    return tool?.longRunning
      ? this.#callLongTool(tool, call, parent, listener)
      : this.direct.call(call, parent, listener);
  }

  /** A key is one call at a server, also if a deploy has made its tool long, or direct, in between. */
  async #callOnce(
    tool: LiveTool | undefined,
    idempotency: Idempotency,
    call: ServerCall,
    parent: SpanParent,
    listener: CallListener,
  ): Promise<Outcome> {
    if (tool?.longRunning && !(await this.keyed.has(call, idempotency)))
      return await this.#callLongTool(tool, call, parent, listener);
    return (
      (await this.tasks.join(call, listener)) ?? (await this.keyed.call(call, idempotency, parent, listener))
    );
  }

  async #callLongTool(
    tool: LiveTool,
    call: ServerCall,
    parent: SpanParent,
    listener: CallListener,
  ): Promise<Outcome> {
    const { server, request, wantsTask } = call;
    if (server.manifest.dynamic_lists && (wantsTask || tool.taskRequired)) {
      const hidden = await this.#ifHidden(call, parent, listener);
      if (hidden) return hidden;
    }
    // The console and the management server know tasks by our own routes, and are how a tool gets tried.
    if (tool.taskRequired && !wantsTask && !call.inspection)
      return needsTasks(`The tool ${String(request.params.name)}`);
    if (!tool.prepares && !call.continuation) return await this.tasks.start(tool, call, parent, listener);

    const joined = await this.tasks.join(call, listener);
    if (joined) return joined;
    const outcome = await this.direct.call(
      { ...call, request: { ...request, method: METHODS.prepare } },
      parent,
      listener,
    );
    const prepared = 'result' in outcome && outcome.result[PREPARED];
    if (!isJsonObject(prepared)) return outcome;
    return await this.tasks.start(
      tool,
      { ...call, request: { ...request, answers: undefined, prepared } },
      parent,
      listener,
    );
  }

  /** A refusal of its own, or a task, would give away that a hidden tool exists. */
  async #ifHidden(call: ServerCall, parent: SpanParent, listener: CallListener): Promise<Reply | undefined> {
    const { name } = call.request.params;
    const tools = await this.lists.whole('tools/list', call, parent, listener);
    if (!Array.isArray(tools)) return tools;
    return tools.some((tool) => tool.name === name) ? undefined : unknownTool(String(name));
  }
}
