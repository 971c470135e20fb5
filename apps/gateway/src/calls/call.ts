import type { JsonObject, Reply, SpanParent } from '@berth/contracts';
import type { ListMethod } from './lists.ts';
import type { RequestSpan } from './request-span.ts';
import type { CallListener, Outcome, ServerCall } from './server-call.ts';
import type { Target } from './tool-view.ts';
import type { Ruling } from '../servers/policy/rule-set.ts';
import type { ToolPolicy } from '../servers/policy/tool-policy.ts';

/** A request on its way through the pipeline. */
export interface Call extends ServerCall {
  listener: CallListener;
  handler: MethodHandler | undefined;
  /** A call that a composed server passes to a member arrives with the composed server's span. */
  span?: RequestSpan;
  /** The parent of the spans that this call causes. */
  parent: SpanParent;
  /** For `tools/call`, once the tool has been resolved. */
  target?: Target;
  /** For `tools/call`, if the server's policy has tool settings, rules or filters. */
  toolPolicy?: ToolPolicy;
  /** The rules that require approval, if any do. */
  approvalRules?: Ruling[];
  /** For a list: the caller lacks a required connection, so the server's code cannot be run. */
  isUnconnected?: boolean;
  /** Set by a backend, to be added to the `_meta` of a list's result. */
  listMeta?: JsonObject;
}

export type Next = (call: Call) => Outcome | Promise<Outcome>;

/** A step refuses a call by throwing `BerthError`, answers it, or passes it to `next`. */
export interface Step {
  /** Asked once for a live server. A step that does not apply costs its calls nothing. */
  appliesTo?(server: Call['server']): boolean;
  run(call: Call, next: Next): Outcome | Promise<Outcome>;
}

/** Answers in place of the server's backend, after the same steps. It is for methods that Berth itself serves. */
export interface MethodHandler {
  call(call: Call): Outcome | Promise<Outcome>;
}

/** How a kind of server answers calls. The pipeline has done all checks already. */
export interface Backend {
  /** The items that this caller may see, or the server's error. */
  list(call: Call, method: ListMethod): JsonObject[] | Promise<JsonObject[] | Reply>;
  /** `tools/call`, `prompts/get`, `resources/read` and `completion/complete`. */
  invoke(call: Call): Outcome | Promise<Outcome>;
}

export const argumentsOf = ({ request }: ServerCall) => (request.params.arguments ?? {}) as JsonObject;

/** Copies the request, because the transport still uses the original. */
export function changeParams(call: Call, changed: JsonObject): void {
  call.request = { ...call.request, params: { ...call.request.params, ...changed } };
}
