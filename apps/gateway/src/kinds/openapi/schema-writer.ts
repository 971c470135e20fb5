import { isJsonObject, type JsonObject } from '@berth/contracts';
import { type ApiDocument, listOf, objectOf, textsOf } from './document.ts';
import { UniqueNames } from './names.ts';
import { mergeAllOf, ownKeywords } from './schema-keywords.ts';

/** How much of a schema is kept. What is left out takes any value, so a call that fits is never refused. */
export interface SchemaDetail {
  /** Levels of properties and items. */
  depth: number;
  /** Levels that keep their descriptions. */
  described: number;
}

export class OverBudget extends Error {}

/** Keeps a tool's definition well within `json_depth`. */
const MOST_NESTING = 40;
const BYTES_FOR_A_NODE = 8;

/** Writes one tool's schemas as JSON Schema 2020-12. References are written out, unless they form a cycle. */
export class SchemaWriter {
  readonly defs = new Map<string, JsonObject>();
  /** Something was left unchecked for the sake of size. */
  isCut = false;
  readonly #cyclic = new Map<unknown, string>();
  readonly #names = new UniqueNames();
  #open = new Set<unknown>();
  #nesting = 0;

  constructor(
    private readonly document: ApiDocument,
    private readonly detail: SchemaDetail,
    private budget: number,
  ) {}

  /** `hidden` holds the read-only properties of the schemas that this one is combined with. */
  write(source: unknown, depth: number, hidden: string[] = []): JsonObject {
    this.#spend(BYTES_FOR_A_NODE);
    if (source === false) return { not: {} };
    if (!isJsonObject(source)) return {};
    if (this.#nesting >= MOST_NESTING) {
      this.isCut = true;
      return {};
    }
    this.#nesting++;
    const own = ownKeywords(source, depth <= this.detail.described);
    this.#spend(JSON.stringify(own).length);
    const readOnly = [...hidden, ...this.#readOnlyIn(source)];
    const written = { ...own, ...this.#children(source, depth, readOnly) };
    const parts = listOf(source.allOf).map((part) => this.write(part, depth, readOnly));
    if (typeof source.$ref === 'string') parts.unshift(this.#reference(source.$ref, depth, readOnly));
    for (const union of [source.oneOf, source.anyOf].map(listOf)) {
      // Real documents' `oneOf` branches overlap, and shortened ones do too.
      if (union.length > 0) parts.push({ anyOf: union.map((branch) => this.write(branch, depth, readOnly)) });
    }
    this.#nesting--;
    const merged = mergeAllOf(written, parts);
    return source.nullable === true || source['x-nullable'] === true ? orNull(merged) : merged;
  }

  #spend(bytes: number): void {
    if ((this.budget -= bytes) < 0) throw new OverBudget();
  }

  #reference(ref: string, depth: number, hidden: string[]): JsonObject {
    const target = this.document.target(ref);
    if (this.#open.has(target) && !this.#cyclic.has(target)) {
      const name = this.#names.take(ref.slice(ref.lastIndexOf('/') + 1).replace(/[^\w.-]+/g, '_') || 'item');
      this.#cyclic.set(target, name);
      const outer = this.#open;
      this.#open = new Set();
      this.defs.set(name, this.write(target, depth));
      this.#open = outer;
    }
    const name = this.#cyclic.get(target);
    if (name !== undefined) return { $ref: `#/$defs/${name}` };
    this.#open.add(target);
    const written = this.write(target, depth, hidden);
    this.#open.delete(target);
    return written;
  }

  #readOnlyIn(source: unknown, seen = new Set<unknown>()): string[] {
    if (!isJsonObject(source) || seen.has(source) || seen.size > 100) return [];
    seen.add(source);
    const { $ref, allOf, properties } = source;
    const parts = [...listOf(allOf), typeof $ref === 'string' && this.document.target($ref)];
    return [
      ...Object.entries(objectOf(properties)).flatMap(([name, each]) =>
        objectOf(each).readOnly === true || this.document.resolve(each).readOnly === true ? name : [],
      ),
      ...parts.flatMap((part) => this.#readOnlyIn(part, seen)),
    ];
  }

  #children(source: JsonObject, depth: number, readOnly: string[]): JsonObject {
    const { properties, patternProperties, additionalProperties, items, prefixItems } = source;
    if (depth >= this.detail.depth) {
      this.isCut ||= [properties, items, prefixItems, additionalProperties].some(Boolean);
      return {};
    }
    const child = (each: unknown) => this.write(each, depth + 1);
    const required = [...new Set(textsOf(source.required))].filter((name) => !readOnly.includes(name));
    const kept = Object.entries(objectOf(properties)).filter(([name]) => !readOnly.includes(name));
    this.#spend(kept.reduce((bytes, [name]) => bytes + name.length, required.join('","').length));
    const tuple = listOf(prefixItems ?? items);
    const extra = isJsonObject(additionalProperties) ? child(additionalProperties) : additionalProperties;
    return {
      ...(isJsonObject(properties) && {
        properties: Object.fromEntries(kept.map(([name, each]) => [name, child(each)])),
      }),
      ...(required.length > 0 && { required }),
      ...(patternProperties
        ? { additionalProperties: true }
        : (typeof extra === 'boolean' || isJsonObject(extra)) && { additionalProperties: extra }),
      ...(tuple.length > 0 && { prefixItems: tuple.map(child) }),
      ...(isJsonObject(items) && { items: child(items) }),
    };
  }
}

function orNull(schema: JsonObject): JsonObject {
  if (['$ref', 'allOf', 'anyOf', 'const'].some((key) => key in schema)) {
    const { description, ...rest } = schema;
    return { ...(description !== undefined && { description }), anyOf: [rest, { type: 'null' }] };
  }
  return {
    ...schema,
    ...(schema.type !== undefined && { type: [...new Set([schema.type, 'null'].flat())] }),
    ...(Array.isArray(schema.enum) && { enum: [...new Set([...listOf(schema.enum), null])] }),
  };
}
