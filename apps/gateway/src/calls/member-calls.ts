import { BerthError, type JsonObject } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { callerAt } from '../servers/caller-ids.ts';
import type { LiveServer } from '../servers/live-server.ts';
import type { Call } from './call.ts';
import type { MemberView } from './member-view.ts';
import { Pipeline } from './pipeline.ts';
import { type ServerCall, silentListener } from './server-call.ts';
import { viewOf } from './tool-view.ts';

type OuterCall = ServerCall & Pick<Call, 'parent'>;

/** The same request at a member of a composed server. */
export function forMember(call: OuterCall, server: LiveServer, params: JsonObject): ServerCall {
  const { request, parent } = call;
  return {
    ...call,
    server,
    isPassedOn: true,
    request: { ...request, params, caller: callerAt(server, request.caller) },
    traceparent: call.server.isBuiltIn ? call.traceparent : `00-${parent.traceId}-${parent.spanId}-01`,
  };
}

/** A composed server's own instructions, and then its members'. */
export function joinedInstructions(own: string | undefined, members: MemberView[]): string | undefined {
  const sections = members.flatMap(({ server: { slug, manifest }, prefix }) => {
    const names = prefix && `Here the names of its tools and prompts start with ${prefix}.\n`;
    return manifest.instructions?.trim() ? `## ${slug}\n${names}\n${manifest.instructions}` : [];
  });
  return [own, ...sections].filter(Boolean).join('\n\n') || undefined;
}

/** Checks a caller's access to a composed server's members without calling them, and collects their instructions. */
@Injectable()
export class MemberAccess {
  constructor(private readonly pipeline: Pipeline) {}

  /** Whether the member would let this request in at its own URL. */
  async admits(call: OuterCall, member: LiveServer): Promise<boolean> {
    const asked = { ...forMember(call, member, call.request.params), partOf: call.parent, isControl: true };
    try {
      return 'result' in (await this.pipeline.run(asked, silentListener(), { call: () => ({ result: {} }) }));
    } catch (error) {
      if (error instanceof BerthError) return false;
      throw error;
    }
  }

  async instructions(call: Call): Promise<string | undefined> {
    const { server } = call;
    if (!server.members) return server.manifest.instructions;
    const having = viewOf(server).members.filter((member) => member.server.manifest.instructions);
    const admitted = await Promise.all(having.map((member) => this.admits(call, member.server)));
    const members = having.filter((_member, index) => admitted[index]);
    return joinedInstructions(server.ownInstructions, members);
  }
}
