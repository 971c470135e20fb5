import { Injectable } from '@nestjs/common';
import type { Call, Next, Step } from '../call.ts';
import { type Outcome, unknownTool } from '../server-call.ts';
import { viewOf } from '../tool-view.ts';

/** Finds what the name that the caller gave stands for. */
@Injectable()
export class ResolveTool implements Step {
  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server, request } = call;
    const name = request.params.name as string;
    if (request.method !== 'tools/call' || name === server.waitTool) return next(call);
    call.target = viewOf(server).find('tools', name);
    return call.target ? next(call) : unknownTool(name);
  }
}
