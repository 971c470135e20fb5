import type { Reply } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { hasFixedLists } from '../../servers/live-server.ts';
import { Backends } from '../backends.ts';
import type { Call, Next, Step } from '../call.ts';
import { hasScopes, requireScopes } from '../../servers/who-may-use.ts';
import { needsTasks, type Outcome, unknownTool } from '../server-call.ts';

/** Requires a tool's own scopes, and a client that knows Tasks where the tool needs one. */
@Injectable()
export class ToolAccess implements Step {
  constructor(private readonly backends: Backends) {}

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server, target, request, wantsTask, continuation } = call;
    // A member's tool is checked when the call reaches that member.
    const tool = target?.server === server ? server.tools.get(target.name) : undefined;
    if (!tool || request.method !== 'tools/call') return next(call);
    const startsTask = tool.longRunning && !(continuation && 'task' in continuation);
    const check = () => {
      requireScopes(request.caller, server, tool.scopes);
      // The console and the management server read tasks through the management API, so they need no Tasks
      // support.
      const lacksTasks = startsTask && tool.taskRequired && !wantsTask && !call.inspection;
      return lacksTasks ? needsTasks(`The tool ${call.calledAs}`) : next(call);
    };
    // A refusal, or a task, would give away that a hidden tool exists.
    const wouldShow = hasScopes(request.caller, server, tool.scopes)
      ? server.manifest.dynamic_lists && startsTask && (wantsTask === true || tool.taskRequired)
      : !hasFixedLists(server.manifest);
    return wouldShow ? this.#ifHidden(call).then((hidden) => hidden ?? check()) : check();
  }

  async #ifHidden(call: Call): Promise<Reply | undefined> {
    const { name } = call.request.params;
    const tools = await this.backends.of(call.server).list(call, 'tools/list');
    if (!Array.isArray(tools)) return tools;
    return tools.some((tool) => tool.name === name) ? undefined : unknownTool(String(call.calledAs));
  }
}
