import type { SpanParent } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { LiveServer } from '../servers/live-server.ts';
import type { MethodHandler, Next, Step } from './call.ts';
import { type CallListener, type Outcome, type ServerCall, unrecordedSpan } from './server-call.ts';
import { CheckParams } from './steps/check-params.ts';
import { Dispatch } from './steps/dispatch.ts';
import { Middleware } from './steps/middleware.ts';
import { Pause } from './steps/pause.ts';
import { Quota } from './steps/quota.ts';
import { RateLimit } from './steps/rate-limit.ts';
import { RequireConnections } from './steps/require-connections.ts';
import { ResolveTool } from './steps/resolve-tool.ts';
import { ServerPolicy } from './steps/server-policy.ts';
import { ServerScopes } from './steps/server-scopes.ts';
import { Suspension } from './steps/suspension.ts';
import { ToolAccess } from './steps/tool-access.ts';
import { Trace } from './steps/trace.ts';
import { FindToolPolicy } from './steps/find-tool-policy.ts';
import { NoteLabels } from './steps/note-labels.ts';
import { Rules } from './steps/rules.ts';
import { SettleArguments } from './steps/settle-arguments.ts';

/** The path of a call, in order. `Dispatch` runs after the last step. */
export const STEPS = [
  Trace, // First, so that every refusal is recorded.
  RateLimit,
  Suspension,
  ServerPolicy,
  Pause,
  Quota,
  ServerScopes,
  Middleware,
  CheckParams,
  ResolveTool,
  FindToolPolicy,
  ToolAccess,
  SettleArguments, // Before the rules, so that they judge what will run.
  Rules,
  RequireConnections,
  NoteLabels,
];

/** The parent until the `Trace` step has opened a span. */
const UNTRACED: SpanParent = { traceId: '', spanId: '' };

/** Everything that runs a server's code enters here: clients, members, retries, subscriptions and the inspector. */
@Injectable()
export class Pipeline {
  readonly #chains = new WeakMap<LiveServer, Next>();

  constructor(
    private readonly moduleRef: ModuleRef,
    private readonly dispatch: Dispatch,
  ) {}

  /** Rejects with `BerthError` for a refusal. */
  async run(call: ServerCall, listener: CallListener, handler?: MethodHandler): Promise<Outcome> {
    const first = this.#chains.get(call.server) ?? this.#chainFor(call.server);
    // A member's call is a copy of the composed server's call, and must not inherit its target.
    return await first({
      ...call,
      target: undefined,
      toolPolicy: undefined,
      listener,
      handler,
      parent: call.partOf ?? (call.server.isBuiltIn ? unrecordedSpan() : UNTRACED),
    });
  }

  #chainFor(server: LiveServer): Next {
    const first = STEPS.map((type) => this.moduleRef.get<Step>(type))
      .filter((step) => step.appliesTo?.(server) ?? true)
      .reduceRight<Next>(
        (next, step) => (call) => step.run(call, next),
        (call) => this.dispatch.run(call),
      );
    this.#chains.set(server, first);
    return first;
  }
}
