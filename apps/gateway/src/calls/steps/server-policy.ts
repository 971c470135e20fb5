import { Injectable } from '@nestjs/common';
import type { LiveServer } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { policyRefusal } from '../../servers/who-may-use.ts';
import type { Call, Next, Step } from '../call.ts';
import type { Outcome } from '../server-call.ts';

/** Refuses those whom the server's policy keeps out, and hides the members whose policies do. */
@Injectable()
export class ServerPolicy implements Step {
  constructor(private readonly servers: LiveServers) {}

  appliesTo({ policy, members = [] }: LiveServer): boolean {
    return (
      policy.direct === false ||
      policy.allow !== undefined ||
      members.some(({ server }) => server.policy.allow)
    );
  }

  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { caller } = call.request;
    const refusal = policyRefusal(call.server, caller, call.isPassedOn);
    if (refusal) throw refusal;
    call.server = this.servers.seenBy(call.server, caller);
    return next(call);
  }
}
