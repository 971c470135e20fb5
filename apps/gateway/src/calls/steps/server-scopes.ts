import { Injectable } from '@nestjs/common';
import { hasFixedLists } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import { hasScopes, requireScopes } from '../../servers/who-may-use.ts';
import type { Outcome } from '../server-call.ts';
import { viewOf } from '../tool-view.ts';

@Injectable()
export class ServerScopes implements Step {
  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server } = call;
    const { caller, method, params } = call.request;
    if (!hasScopes(caller, server)) {
      // Also names the tool's scopes, so that a client can request all at once, unless that could reveal a hidden tool.
      const isNamed =
        method === 'tools/call' && hasFixedLists(server.manifest) && !server.manifest.middleware;
      requireScopes(
        caller,
        server,
        isNamed ? viewOf(server).offered(params.name as string, caller)?.scopes : [],
      );
    }
    return next(call);
  }
}
