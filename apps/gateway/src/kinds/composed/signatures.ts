/**
 * Writes tools as TypeScript signatures for a model. Tenants write the schemas, so external references are
 * not followed and the work is bounded. Existing libraries guarantee neither.
 */
import { isJsonObject, type JsonObject } from '@berth/contracts';

const MOST_NODES = 600;
const DEEPEST = 8;
const LONGEST_COMMENT = 1500;
const SCALARS = new Map<unknown, string>([
  ['string', 'string'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
  ['null', 'null'],
]);

/** zod adds these bounds to every integer. */
const NO_BOUNDS = new Set<unknown>([Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER]);

const keyOf = (name: string) => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name));
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value.slice(0, MOST_NODES) : []);

function commentOf(parts: unknown[], indent: string): string {
  const text = parts
    .filter((part) => typeof part === 'string' && part)
    .join(' ')
    .slice(0, LONGEST_COMMENT);
  return text && `${indent}/** ${text.toWellFormed().replaceAll('*/', '* /').replace(/\s+/g, ' ')} */\n`;
}

function notesOn(schema: unknown): unknown[] {
  if (!isJsonObject(schema)) return [];
  const shown = ['default', 'format', 'minimum', 'maximum'].filter(
    (key) => schema[key] !== undefined && !NO_BOUNDS.has(schema[key]),
  );
  return [schema.description, ...shown.map((key) => `@${key} ${JSON.stringify(schema[key])}`)];
}

class TypeWriter {
  #left = MOST_NODES;

  constructor(private readonly root: unknown) {}

  typeOf(schema: unknown, depth = 0, indent = ''): string {
    if (!isJsonObject(schema) || depth > DEEPEST || this.#left-- <= 0) return 'unknown';
    const joined = (parts: unknown, by: string) =>
      [...new Set(listIn(parts).map((part) => this.typeOf(part, depth + 1, indent)))].join(by);
    if (typeof schema.$ref === 'string') return this.typeOf(this.#at(schema.$ref), depth + 1, indent);
    const values = 'const' in schema ? [schema.const] : listIn(schema.enum);
    if (values.length > 0) return values.map((value) => JSON.stringify(value)).join(' | ');
    const types = [schema.type ?? (schema.properties ? 'object' : [])].flat().slice(0, SCALARS.size + 2);
    const own = types.map((type) => this.#ofType(type, schema, depth, indent)).join(' | ');
    const parts = [own, joined(schema.anyOf ?? schema.oneOf, ' | '), joined(schema.allOf, ' & ')].filter(
      (part) => part && part !== 'unknown',
    );
    return parts.map((part) => (parts.length > 1 ? `(${part})` : part)).join(' & ') || 'unknown';
  }

  #ofType(type: unknown, schema: JsonObject, depth: number, indent: string): string {
    if (type === 'array') return `Array<${this.typeOf(schema.items, depth + 1, indent)}>`;
    if (type !== 'object') return SCALARS.get(type) ?? 'unknown';
    const required = new Set(listIn(schema.required));
    const inner = `${indent}  `;
    const lines: string[] = [];
    for (const [name, each] of Object.entries(isJsonObject(schema.properties) ? schema.properties : {})) {
      if (this.#left-- <= 0) {
        lines.push(`${inner}[more: string]: unknown;\n`);
        break;
      }
      const type = this.typeOf(each, depth + 1, inner);
      lines.push(
        `${commentOf(notesOn(each), inner)}${inner}${keyOf(name)}${required.has(name) ? '' : '?'}: ${type};\n`,
      );
    }
    if (lines.length > 0) return `{\n${lines.join('')}${indent}}`;
    return schema.properties && !schema.additionalProperties
      ? '{}'
      : `Record<string, ${this.typeOf(schema.additionalProperties, depth + 1, indent)}>`;
  }

  #at(reference: string): unknown {
    const [start, ...path] = reference
      .split('/')
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    return start === '#'
      ? path.reduce((at, step) => (isJsonObject(at) ? at[step] : undefined), this.root)
      : undefined;
  }
}

const typeOf = (schema: unknown) => new TypeWriter(schema).typeOf(schema);

export function signatureOf({
  name,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: JsonObject): string {
  const isReadOnly = isJsonObject(annotations) && annotations.readOnlyHint === true;
  const key = keyOf(String(name));
  const callee = key === name ? `tools.${key}` : `tools[${key}]`;
  return `${commentOf([description, isReadOnly && '@readonly'], '')}${callee}(args: ${typeOf(inputSchema)}): Promise<${outputSchema ? typeOf(outputSchema) : 'string'}>;`;
}
