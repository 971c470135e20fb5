import { Injectable } from '@nestjs/common';
import { hasFixedLists } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import { hasScopes, requireScopes } from '../../servers/who-may-use.ts';
import type { Outcome } from '../server-call.ts';
import { viewOf } from '../tool-view.ts';

/** Requires the scopes that every request to the server needs. */
@Injectable()
export class ServerScopes implements Step {
  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { server } = call;
    const { caller, method, params } = call.request;
    if (!hasScopes(caller, server)) {
      // The tool's are named too, so that a client can ask for all at once, unless the tool may be hidden.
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
