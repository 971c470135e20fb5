import { Injectable } from '@nestjs/common';
import { type Call, changeParams, type Next, type Step } from '../call.ts';
import { type Outcome, unknownTool } from '../server-call.ts';
import { viewOf } from '../tool-view.ts';

/** Finds what the name that the caller gave stands for. Later steps meet only the server's own name for it. */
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
