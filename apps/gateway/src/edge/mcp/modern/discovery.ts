import type { JsonObject, Reply } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { Call, MethodHandler } from '../../../calls/call.ts';
import { MemberAccess } from '../../../calls/member-calls.ts';
import { TASKS_EXTENSION } from '../../../calls/server-call.ts';
import { SUPPORTED_VERSIONS } from '../versions.ts';

@Injectable()
export class Discovery implements MethodHandler {
  constructor(private readonly members: MemberAccess) {}

  async call(call: Call): Promise<Reply> {
    const { capabilities } = call.server;
    const extensions = { ...(capabilities.extensions as JsonObject | undefined), [TASKS_EXTENSION]: {} };
    return {
      result: {
        supportedVersions: SUPPORTED_VERSIONS,
        capabilities: { ...capabilities, extensions },
        instructions: await this.members.instructions(call),
      },
    };
  }
}
