import type { CompletionRequest } from '../context.ts';
import type { Call, JsonObject } from '../host.ts';
import type { McpPrompt } from '../prompt.ts';
import { describeIssues, type Schema } from '../schema.ts';
import { describeValue, isObject } from '../values.ts';
import { named, type PromptDefinition } from './definitions.ts';
import { checkedSchema, toJsonSchema } from './json-schema.ts';
import { MountedItem } from './mounted-item.ts';
import { invalidParams } from './protocol-errors.ts';

interface Field {
  type?: string;
  description?: string;
  enum?: unknown[];
}

interface Form {
  schema: Schema;
  fields: Map<string, Field>;
  required: string[];
}

const JSON_TYPES = new Set(['number', 'integer', 'boolean', 'array', 'object']);

/** MCP sends every prompt argument as a string, so `z.number()` could otherwise never be satisfied. */
function fromText(value: unknown, field: Field | undefined): unknown {
  if (typeof value !== 'string' || !JSON_TYPES.has(field?.type ?? '')) return value;
  try {
    return JSON.parse(value, (_key, child: unknown) => {
      if (Number.isInteger(child) && !Number.isSafeInteger(child))
        throw new RangeError('It has been rounded.');
      return child;
    });
  } catch {
    // The schema will refuse it, and name the argument.
    return value;
  }
}

export class MountedPrompt extends MountedItem<McpPrompt, PromptDefinition> {
  readonly key = this.checkedName(this.item.name());
  #built: Form | undefined;

  get #form(): Form | undefined {
    if (this.#built || !this.item.arguments) return this.#built;
    const source = `${this.className}.arguments()`;
    const schema = checkedSchema(source, this.item.arguments());
    const { properties = {}, required = [] } = toJsonSchema(source, schema, 'input', this.warnings) as {
      properties?: Record<string, Field>;
      required?: string[];
    };
    return (this.#built = { schema, fields: new Map(Object.entries(properties)), required });
  }

  protected define(): PromptDefinition {
    const form = this.#form;
    const definition = named(this.key, this.item.description());
    if (!form) return definition;
    const list = [...form.fields].map(([name, { description }]) => ({
      ...named(name, description),
      required: form.required.includes(name),
    }));
    return { ...definition, arguments: list };
  }

  async get(call: Call): Promise<JsonObject> {
    const returned = await this.invoke(await this.#parse(call.params.arguments ?? {}), call);
    if (!Array.isArray(returned)) {
      throw new TypeError(
        `${this.className}.handle() returned ${describeValue(returned)}. Return an array of { role, content }.`,
      );
    }
    const { description } = this.definition;
    return { ...(description && { description }), messages: returned.map((one) => this.#message(one)) };
  }

  suggest(request: CompletionRequest, call: Call): unknown {
    if (this.item.complete) return this.item.complete(request, this.context(call));
    const typed = request.value.toLowerCase();
    const choices = this.#form?.fields.get(request.argument)?.enum ?? [];
    return choices.map(String).filter((choice) => choice.toLowerCase().startsWith(typed));
  }

  async #parse(given: unknown): Promise<unknown> {
    if (!isObject(given)) throw invalidParams(`The arguments of ${this.key} must be an object.`);
    const form = this.#form;
    if (!form) return given;
    const entries = Object.entries(given).map(([name, text]) => [
      name,
      fromText(text, form.fields.get(name)),
    ]);
    const parsed = await form.schema['~standard'].validate(Object.fromEntries(entries));
    if (parsed.issues)
      throw invalidParams(`Invalid arguments for ${this.key}: ${describeIssues(parsed.issues)}`);
    return parsed.value;
  }

  #message(message: unknown): JsonObject {
    if (isObject(message) && (message.role === 'user' || message.role === 'assistant')) {
      const { role, content } = message;
      if (typeof content === 'string') return { role, content: { type: 'text', text: content } };
      if (isObject(content) && typeof content.type === 'string') return { role, content };
    }
    throw new TypeError(
      `Each message of ${this.className} needs the role 'user' or 'assistant', and content that is a string or one content block.`,
    );
  }
}
