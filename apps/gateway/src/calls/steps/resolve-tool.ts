import { Injectable } from '@nestjs/common';
import { type Call, changeParams, type Next, type Step } from '../call.ts';
import { type Outcome, unknownTool } from '../server-call.ts';
import { viewOf } from '../tool-view.ts';

/** Maps the tool name that the caller sent to the server's own name, which later steps use. */
@Injectable()
export class ResolveTool implements Step {
  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server, request } = call;
    const shown = request.params.name as string;
    if (request.method !== 'tools/call' || shown === server.waitTool) return next(call);
    const view = viewOf(server);
    const name = view.shapes.ownName(shown, request.caller);
    call.calledAs ??= shown;
    call.target = name === undefined ? undefined : view.find('tools', name);
    if (name === undefined || !call.target) return unknownTool(call.calledAs);
    if (name !== shown) {
      changeParams(call, { name });
      call.span?.noteOwnTool(name);
    }
    return next(call);
  }
}
