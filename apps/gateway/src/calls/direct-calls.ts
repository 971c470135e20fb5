import { CANCELLED, METHODS, PREPARED, type WorkerCall, type WorkerLink } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { WORKER } from '../core/dependencies.ts';
import { SlowTools } from '../servers/slow-tools.ts';
import type { Call } from './call.ts';
import { forWorker, type Outcome } from './server-call.ts';
import { CallFilters, filtersResult, withoutTexts } from './call-filters.ts';

/** Calls that go straight to a worker, with the questions that they ask on the way. */
@Injectable()
export class DirectCalls {
  constructor(
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly slowTools: SlowTools,
    private readonly filters: CallFilters,
  ) {}

  call(call: Call): Promise<Outcome> {
    return filtersResult(call) ? this.#filtered(call) : this.#run(call, false);
  }

  async #filtered(call: Call): Promise<Outcome> {
    const outcome = await this.#run(call, true);
    const isPrepared =
      call.request.method === METHODS.prepare && 'result' in outcome && PREPARED in outcome.result;
    return 'input' in outcome || 'task' in outcome || isPrepared
      ? outcome
      : await this.filters.ofReply(call, outcome);
  }

  async #run(
    { server, request, continuation, parent, listener }: Call,
    isFiltered: boolean,
  ): Promise<Outcome> {
    let call: WorkerCall = forWorker(server, request, parent);
    const observer = isFiltered ? withoutTexts(listener) : listener;
    if (isFiltered) call.isFiltered = true;
    if (continuation && 'parked' in continuation) call.resume = continuation.parked;
    for (;;) {
      const startedAt = performance.now();
      const outcome = await this.worker.call(call, observer);
      listener.answered?.();
      if (!('questions' in outcome)) {
        const advice =
          request.method === 'tools/call' &&
          this.slowTools.note(server, request.params.name as string, performance.now() - startedAt);
        return advice ? { ...outcome, advice } : outcome;
      }

      const { questions, parked } = outcome;
      const { conversation, signal } = listener;
      if (!conversation && !signal.aborted) return { input: { questions, continuation: { parked } } };
      const asked = conversation && !signal.aborted ? await conversation.ask(questions) : CANCELLED;
      if (!('answers' in asked)) {
        await this.worker.dismiss(call.projectId, parked);
        return asked;
      }
      const { answers } = asked;
      call = { ...call, resume: parked, request: { ...request, params: {}, answers } };
    }
  }
}
