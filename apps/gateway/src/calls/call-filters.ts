import { NOT_CAPTURED, type Reply, type Settings, type WorkerLink } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { type FilteredCall, Filters, withoutText } from '@berth/filters';
import { captureJson, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, TELEMETRY, WORKER } from '../core/dependencies.ts';
import type { ToolPolicy } from '../servers/policy/tool-policy.ts';
import { argumentsOf, type Call } from './call.ts';
import type { CallListener } from './server-call.ts';

const asFiltered = (call: Call, policy: ToolPolicy): FilteredCall => ({
  projectId: call.server.project.id,
  server: call.server.slug,
  tool: policy.name,
  caller: call.request.caller,
  arguments: argumentsOf(call),
  parent: call.parent,
});

export const filtersResult = ({ toolPolicy }: Call) => (toolPolicy?.filters.result.length ?? 0) > 0;

/** Strips the text from notifications, which would otherwise bypass a call's result filters. */
export const withoutTexts = (listener: CallListener): Pick<CallListener, 'signal' | 'notify'> => ({
  signal: listener.signal,
  notify(given) {
    const notification = withoutText(given);
    if (notification) listener.notify(notification);
  },
});

/** The filters of calls at the gateway. A task's result is filtered by its worker, before it is stored. */
@Injectable()
export class CallFilters {
  readonly #filters: Filters;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    prisma: PrismaClient,
    @Inject(WORKER) worker: WorkerLink,
    @Inject(TELEMETRY) { tracing }: Telemetry,
  ) {
    this.#filters = new Filters({ prisma, worker, tracing, limits: settings.limits });
  }

  /** Also replaces the trace's input, so that the trace keeps only the filtered arguments. */
  async ofArguments(call: Call, policy: ToolPolicy): ReturnType<Filters['ofArguments']> {
    const { span } = call;
    span?.replaceInput(NOT_CAPTURED);
    const verdict = await this.#filters.ofArguments(policy.filters.arguments, asFiltered(call, policy));
    if ('value' in verdict)
      span?.replaceInput(captureJson(verdict.value, this.settings.limits.captured_bytes, span.secrets));
    return verdict;
  }

  async ofReply(call: Call, reply: Reply): Promise<Reply> {
    const { toolPolicy: policy } = call;
    return policy
      ? await this.#filters.ofReply(policy.filters.result, asFiltered(call, policy), reply)
      : reply;
  }
}
