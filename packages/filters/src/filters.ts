import {
  ATTR,
  BerthError,
  type Caller,
  type Failure,
  FETCH,
  type FilterStage,
  type FunctionRequest,
  identityOf,
  JsonObject,
  type Limits,
  type Reply,
  type SpanParent,
  type WorkerLink,
} from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { endSpan, parentOf, type Tracing } from '@berth/telemetry';
import { z } from 'zod';
import { BufferedExchange } from './exchange.ts';

export interface FilteredCall {
  projectId: string;
  /** The server's slug, and its own name for the tool. */
  server: string;
  tool: string;
  caller: Caller;
  arguments: JsonObject;
  parent: SpanParent;
}

const Refusal = z.strictObject({ refuse: z.string().min(1).max(2000) });
/** Strict, so that a misspelt key lets nothing through. */
const ANSWERS = {
  arguments: z.strictObject({ arguments: JsonObject.optional() }),
  result: z.strictObject({ result: z.looseObject({ content: z.array(JsonObject) }).optional() }),
};
const FILTER_CALLER: Caller = { id: 'filter', kind: 'anonymous', name: 'filter', scopes: [] };
/** Errors that ask something of the client, and say nothing of the server's data. */
const CLIENT_REQUESTS = new Set([-32_021, -32_042]);

type Verdict = { value: JsonObject } | { failure: Failure };

/** Its message follows "the filter", and holds nothing that the function wrote. */
class FilterFault extends Error {}

function answerIn(stage: FilterStage, { status, text }: { status: number; text: string }) {
  if (status < 200 || status > 299) throw new FilterFault(`answered with status ${status}`);
  if (status === 204) return {};
  try {
    return z.union([Refusal, ANSWERS[stage]]).parse(parseExact(text)) as Partial<
      Record<FilterStage, JsonObject> & { refuse: string }
    >;
  } catch {
    throw new FilterFault(`answered with neither {}, {${stage}} nor {refuse}`);
  }
}

function causeOf(error: unknown): string {
  if (error instanceof FilterFault) return error.message;
  if (error instanceof RangeError) return 'answered with more than result_bytes';
  return `could not be run${error instanceof BerthError ? ` (${error.code})` : ''}`;
}

/** Passes a call's arguments or result through functions, in order. Whatever goes wrong refuses the call. */
export class Filters {
  constructor(
    private readonly parts: {
      prisma: PrismaClient;
      worker: Pick<WorkerLink, 'call'>;
      tracing: Tracing;
      limits: Limits;
    },
  ) {}

  /** `value` is the very object that was given, unless a filter changed it. */
  ofArguments(functions: string[], call: FilteredCall): Promise<Verdict> {
    return this.#through(functions, 'arguments', call, call.arguments);
  }

  /** A server's error can hold what a result can, so filters get it as a failed result. */
  async ofReply(functions: string[], call: FilteredCall, reply: Reply): Promise<Reply> {
    if ('failure' in reply || ('error' in reply && CLIENT_REQUESTS.has(reply.error.code))) return reply;
    const given =
      'result' in reply
        ? reply.result
        : { content: [{ type: 'text', text: JSON.stringify(reply.error) }], isError: true };
    const verdict = await this.#through(functions, 'result', call, given);
    if ('failure' in verdict) return verdict;
    return verdict.value === given ? reply : { result: verdict.value };
  }

  async #through(
    functions: string[],
    stage: FilterStage,
    call: FilteredCall,
    given: JsonObject,
  ): Promise<Verdict> {
    const { projectId, server, tool, parent } = call;
    const { kind, name, email, groups = [] } = call.caller;
    const caller = { id: identityOf(call.caller), kind, name, email, groups };
    const consequence =
      stage === 'result' ? 'The tool ran, and its result is withheld' : 'The tool did not run';
    let value = given;
    for (const slug of functions) {
      const span = this.parts.tracing.start(`filter ${slug} (${stage})`, {
        role: 'custom',
        projectId,
        parent,
      });
      const end = (outcome: string, failure?: Failure) =>
        endSpan(
          span.setAttribute(ATTR.filtered, outcome),
          failure && { type: failure.code, message: failure.message },
        );
      const refusal = (why: string): Failure => ({
        code: 'denied_by_policy',
        message: `${consequence}. ${why}`,
      });
      try {
        const body = { stage, server, tool, caller, arguments: call.arguments, [stage]: value };
        const answer = answerIn(
          stage,
          await this.#post(slug, { ...parent, ...parentOf(span) }, projectId, body),
        );
        end(answer.refuse ? 'refused' : answer[stage] ? 'changed' : 'unchanged');
        if (answer.refuse) return { failure: refusal(answer.refuse) };
        value = answer[stage] ?? value;
      } catch (error) {
        const failure = refusal(`The filter "${slug}" ${causeOf(error)}.`);
        end('failed', failure);
        return { failure };
      }
    }
    return { value };
  }

  /** Bypasses the function's URL, whose limits are for outside callers and whose trace would store the body. */
  async #post(slug: string, parent: SpanParent, projectId: string, body: object) {
    const { prisma, worker, limits } = this.parts;
    const found = await prisma.hostedFunction.findUnique({
      where: { projectId_slug: { projectId, slug } },
      select: { keyId: true, project: { select: { revision: true } } },
    });
    if (!found) throw new FilterFault('is no longer a function of this project');
    const exchange = new BufferedExchange(Buffer.from(JSON.stringify(body)), limits.result_bytes);
    const params: FunctionRequest = {
      method: 'POST',
      url: 'https://filter.invalid/',
      headers: [['content-type', 'application/json']],
      hasBody: true,
    };
    const request = { method: FETCH.call, params, caller: FILTER_CALLER };
    const code = {
      projectId,
      versionId: found.keyId,
      kind: 'function',
      revision: found.project.revision,
    } as const;
    const timer = setTimeout(
      () => exchange.fail(new FilterFault('took longer than filter_ms')),
      limits.filter_ms,
    );
    worker.call({ ...code, stateless: true, request, parent }, exchange).then(
      (outcome) =>
        exchange.fail(new FilterFault(`failed${'failure' in outcome ? ` (${outcome.failure.code})` : ''}`)),
      (error: Error) => exchange.fail(error),
    );
    return await exchange.response.finally(() => clearTimeout(timer));
  }
}
