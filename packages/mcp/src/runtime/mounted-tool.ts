import { type Call, type JsonObject, McpError, type ToolPolicy } from '../host.ts';
import { jsonValueOf, McpResponse } from '../response.ts';
import { describeIssues, type Schema } from '../schema.ts';
import type { McpTool, McpToolResult } from '../tool.ts';
import { pickTraits } from '../traits.ts';
import { describeValue, isObject, isPromise, messageOf, tagOf } from '../values.ts';
import { checkedProgress } from './call-context.ts';
import { named, type ToolDefinition } from './definitions.ts';
import { checkedSchema, toJsonSchema } from './json-schema.ts';
import { MountedItem } from './mounted-item.ts';

export const TOOL_HINTS = ['readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'] as const;
/** The platform's request for `prepare` alone, and the key of its result. */
export const PREPARE = 'berth/prepare';
const PREPARED = 'berth/prepared';
const PORTABLE_NAME = /^[\w.-]{1,128}$/;

type Steps = AsyncGenerator<unknown, unknown> | Generator<unknown, unknown>;

const inputRefusals = new WeakSet<object>();

/** Tells bad input from a tool's own error result, which look alike on the wire. */
export function isInputRefusal(result: JsonObject): result is { content: [{ text: string }] } {
  return inputRefusals.has(result);
}

const cancelled = () => McpResponse.error('The call was cancelled.');

function isGenerator(value: unknown): value is Steps {
  return isObject(value) && typeof value.next === 'function' && typeof value.return === 'function';
}

async function drain(steps: Steps, call: Call): Promise<unknown> {
  try {
    while (!call.cancelled) {
      const { done, value } = await steps.next();
      if (done) return value;
      if (!call.cancelled) await call.progress(checkedProgress(value));
    }
    return cancelled();
  } finally {
    // Runs the `finally` blocks of a generator that was left early, past any that yield.
    let step = await steps.return(undefined);
    while (!step.done) step = await steps.next();
  }
}

export class MountedTool extends MountedItem<McpTool, ToolDefinition> {
  readonly key = this.checkedName(this.item.name());
  readonly scopes = this.traits.scopes ?? [];
  #built: { input: Schema; output: Schema | undefined } | undefined;

  get policy(): ToolPolicy {
    const { longRunning, taskRequired, attempts } = this.traits;
    const isGeneratorTool = tagOf(Reflect.get(this.item, 'handle')).endsWith('GeneratorFunction');
    return {
      name: this.key,
      scopes: this.scopes,
      long_running: taskRequired === true || (longRunning ?? (isGeneratorTool || attempts !== undefined)),
      ...(taskRequired && { task_required: true }),
      ...(this.item.prepare && { prepares: true }),
      ...(attempts && { attempts }),
    };
  }

  get #schemas() {
    const { item, className } = this;
    return (this.#built ??= {
      input: checkedSchema(`${className}.schema()`, item.schema?.()),
      output: item.outputSchema && checkedSchema(`${className}.outputSchema()`, item.outputSchema()),
    });
  }

  protected define(): ToolDefinition {
    const { className, warnings } = this;
    if (!PORTABLE_NAME.test(this.key))
      warnings.push(`Clients may refuse the tool name "${this.key}". Use up to 128 of A-Z a-z 0-9 _ - .`);
    const { input, output } = this.#schemas;
    const annotations = pickTraits(this.traits, TOOL_HINTS);
    return {
      ...named(this.key, this.item.description()),
      inputSchema: toJsonSchema(`${className}.schema()`, input, 'input', warnings),
      ...(output && {
        outputSchema: toJsonSchema(`${className}.outputSchema()`, output, 'output', warnings),
      }),
      ...(annotations && { annotations }),
      ...this.meta,
    };
  }

  /** Awaits only what is a promise: with a synchronous schema, the handler starts before this returns. */
  async call(call: Call): Promise<JsonObject> {
    try {
      const { input, output } = this.#schemas;
      let parsed = input['~standard'].validate(call.params.arguments ?? {});
      if (isPromise(parsed)) parsed = await parsed;
      if (parsed.issues) {
        const refusal = McpResponse.error(`Invalid input for ${this.key}: ${describeIssues(parsed.issues)}`);
        inputRefusals.add(refusal);
        return refusal;
      }
      if (call.cancelled) return cancelled();

      let given = parsed.value as object;
      if (this.item.prepare) {
        const prepared = call.prepared ?? (await this.#prepare(given, call));
        if (call.method === PREPARE) return { [PREPARED]: prepared };
        given = { ...given, ...prepared };
      }
      let returned = this.invoke(given, call);
      if (isPromise(returned)) returned = await returned;
      if (isGenerator(returned)) returned = await drain(returned, call);
      const result = this.#checkedResult(returned);
      return output && !result.isError ? await this.#structured(result, output) : result;
    } catch (error) {
      // Throwing is how a handler obeys its abort signal, and no fault of its own.
      if (call.cancelled) return cancelled();
      if (error instanceof McpError) throw error;
      call.exception(error);
      return McpResponse.error(messageOf(error));
    }
  }

  /** Through JSON, which is how it reaches a task. */
  async #prepare(input: object, call: Call): Promise<JsonObject> {
    return JSON.parse(
      JSON.stringify({ ...(await this.item.prepare?.(input, this.context(call))) }),
    ) as JsonObject;
  }

  #checkedResult(returned: unknown): McpToolResult {
    if (isObject(returned) && Array.isArray(returned.content)) return returned as McpToolResult;
    throw new TypeError(
      `${this.className}.handle() returned ${describeValue(returned)}. Return McpResponse.text(…), .json(…) or .error(…).`,
    );
  }

  async #structured(result: McpToolResult, schema: Schema): Promise<McpToolResult> {
    const value = result.structuredContent ?? jsonValueOf(result);
    if (value === undefined)
      throw new TypeError(`${this.className} has an output schema, so it must return McpResponse.json(…).`);
    const parsed = await schema['~standard'].validate(value);
    if (parsed.issues) {
      throw new TypeError(
        `The result of ${this.className} does not match its output schema: ${describeIssues(parsed.issues)}`,
      );
    }
    // Clients check against the schema's output side, which has defaults and no unknown keys.
    return { ...result, structuredContent: parsed.value as JsonObject };
  }
}
