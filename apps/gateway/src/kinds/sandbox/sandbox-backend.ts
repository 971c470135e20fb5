import {
  isJsonObject,
  type JsonObject,
  METHODS,
  PREPARED,
  type Reply,
  type WorkerLink,
} from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import type { Backend, Call } from '../../calls/call.ts';
import { DirectCalls } from '../../calls/direct-calls.ts';
import { type Idempotency, idempotencyOf } from '../../calls/idempotency.ts';
import { KeyedCalls } from '../../calls/keyed-calls.ts';
import { type ListMethod, listNameOf, resultKeyOf } from '../../calls/lists.ts';
import { callWithoutQuestions, forWorker, type Outcome } from '../../calls/server-call.ts';
import { TaskCalls } from '../../calls/tasks/task-calls.ts';
import { WORKER } from '../../core/dependencies.ts';
import { repairTool } from '../../servers/client-compatibility.ts';
import type { LiveTool } from '../../servers/live-server.ts';
import { mayAsk } from '../../servers/policy/tool-policy.ts';

@Injectable()
export class SandboxBackend implements Backend {
  constructor(
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly direct: DirectCalls,
    private readonly keyed: KeyedCalls,
    private readonly tasks: TaskCalls,
  ) {}

  /** A list that the manifest can answer does not start a sandbox. */
  async list(
    { server, request, parent, listener, isUnconnected }: Call,
    method: ListMethod,
  ): Promise<JsonObject[] | Reply> {
    const { manifest } = server;
    if (isUnconnected) return manifest[listNameOf(method)];
    const call = forWorker(server, { method, params: {}, caller: request.caller }, parent);
    const mayDiffer =
      manifest.dynamic_lists ||
      (method === 'resources/list' && manifest.live_resources && manifest.capabilities.resources) ||
      // A process that is not running would start with the lists that were recorded at deploy.
      (manifest.changes_lists && (await this.worker.isWarm(call)));
    if (!mayDiffer) return manifest[listNameOf(method)];
    const reply = await callWithoutQuestions(this.worker, call, listener);
    if (!('result' in reply)) return reply;
    const given = reply.result[resultKeyOf(method)];
    const items = Array.isArray(given) ? given.filter(isJsonObject) : [];
    return method === 'tools/list' ? items.map(repairTool) : items;
  }

  invoke(call: Call): Promise<Outcome> {
    const { server, request, continuation } = call;
    if (request.method === 'completion/complete')
      return callWithoutQuestions(this.worker, forWorker(server, request, call.parent), call.listener);
    if (request.method !== 'tools/call') return this.direct.call(call);
    if (continuation && 'task' in continuation) return this.tasks.answer(call, continuation);
    const name = request.params.name as string;
    // A 2025 client asks for a task before it can know whether the call needs approval.
    if (request.legacy && call.wantsTask && !server.tools.get(name)?.longRunning && mayAsk(server, name))
      return this.tasks.start({ attempts: 1 }, call);
    const tool = server.tools.get(name);
    const idempotency = idempotencyOf(call);
    if (idempotency) return this.#callOnce(tool, idempotency, call);
    return tool?.longRunning ? this.#callLongTool(tool, call) : this.direct.call(call);
  }

  /** An idempotency key names one call, even if a deploy has since changed the tool between long-running and direct. */
  async #callOnce(tool: LiveTool | undefined, idempotency: Idempotency, call: Call): Promise<Outcome> {
    if (tool?.longRunning && !(await this.keyed.has(call, idempotency)))
      return await this.#callLongTool(tool, call);
    return (await this.tasks.join(call)) ?? (await this.keyed.call(call, idempotency));
  }

  async #callLongTool(tool: LiveTool, call: Call): Promise<Outcome> {
    const { request } = call;
    if (!tool.prepares && !call.continuation) return await this.tasks.start(tool, call);
    const joined = await this.tasks.join(call);
    if (joined) return joined;
    const outcome = await this.direct.call({ ...call, request: { ...request, method: METHODS.prepare } });
    const prepared = 'result' in outcome && outcome.result[PREPARED];
    if (!isJsonObject(prepared)) return outcome;
    return await this.tasks.start(tool, { ...call, request: { ...request, answers: undefined, prepared } });
  }
}
