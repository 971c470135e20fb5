import type { JsonObject } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { Unsupported } from './problems.ts';
import { withTypedValues } from './schema-keywords.ts';
import { listOf, objectOf, textOf } from './values.ts';

export interface Subtype {
  ref: string;
  /** The values of the discriminator's property that stand for it. */
  values: string[];
  /** The document states those values. Otherwise the only one is the schema's name. */
  isMapped: boolean;
}

export interface Family {
  property: string;
  /** By schema. Includes the schema that has the discriminator, if that has a name. */
  members: Map<unknown, Subtype>;
}

/** Which of a document's schemas extend which by `allOf`, and what discriminators call them. */
export class Subtypes {
  readonly #prefix: string;
  readonly #names = new Map<unknown, string>();
  readonly #parents = new Map<unknown, unknown[]>();
  readonly #children = new Map<unknown, unknown[]>();
  readonly #families = new Map<unknown, Family | undefined>();

  constructor(private readonly document: ApiDocument) {
    const { definitions, components } = document.root;
    this.#prefix = document.isSwagger ? '#/definitions/' : '#/components/schemas/';
    for (const [name, schema] of Object.entries(objectOf(definitions ?? objectOf(components).schemas))) {
      this.#names.set(schema, name);
      const parents = listOf(objectOf(schema).allOf).flatMap(
        (part) => this.targetOf(objectOf(part).$ref) ?? [],
      );
      this.#parents.set(schema, parents);
      for (const parent of parents)
        this.#children.set(parent, [...(this.#children.get(parent) ?? []), schema]);
    }
  }

  /** Undefined for a broken reference, which matters only to the operations that use it. */
  targetOf(ref: unknown): unknown {
    try {
      return typeof ref === 'string' ? this.document.target(ref) : undefined;
    } catch (error) {
      if (error instanceof Unsupported) return undefined;
      throw error;
    }
  }

  /** From its own discriminator, or else from one that it inherits. */
  familyOf(schema: JsonObject): Family | undefined {
    if (!schema.discriminator && !this.#children.has(schema)) return undefined;
    if (!this.#families.has(schema)) this.#families.set(schema, this.#gather(schema));
    return this.#families.get(schema);
  }

  #gather(schema: JsonObject): Family | undefined {
    const { discriminator } =
      [...reachable(schema, this.#parents)].map(objectOf).find((each) => each.discriminator) ?? {};
    const { propertyName, mapping, defaultMapping } = objectOf(discriminator);
    const property = textOf(propertyName ?? discriminator);
    if (property === undefined) return undefined;
    const mapped = Object.entries(objectOf(mapping)).map(([value, target]) => ({
      value,
      ref: this.#refOf(target),
    }));
    const refs = [
      ...[...reachable(schema, this.#children)].flatMap((each) =>
        this.#names.has(each) ? this.#refOf(this.#names.get(each), true) : [],
      ),
      ...[schema.oneOf, schema.anyOf]
        .flatMap(listOf)
        .flatMap((branch) => textOf(objectOf(branch).$ref) ?? []),
      ...(schema.discriminator ? mapped.map(({ ref }) => ref) : []),
    ];
    const members = new Map<unknown, Subtype>();
    for (const ref of refs) {
      const target = this.targetOf(ref);
      if (target === undefined) continue;
      const { 'x-discriminator-value': own, 'x-ms-discriminator-value': azure } = objectOf(target);
      const stated = mapped.flatMap((each) => (this.targetOf(each.ref) === target ? each.value : []));
      const values = [...new Set([...stated, textOf(own ?? azure) ?? []].flat())];
      const name = this.#names.get(target) ?? ref.slice(ref.lastIndexOf('/') + 1);
      // The default takes every value that no other does, so none is listed for it.
      const isDefault = defaultMapping !== undefined && this.targetOf(this.#refOf(defaultMapping)) === target;
      members.set(target, {
        ref,
        values: isDefault ? [] : values.length > 0 ? values : [name],
        isMapped: values.length > 0,
      });
    }
    return { property, members };
  }

  /** A mapping gives a schema's name or a reference. */
  #refOf(given: unknown, isName = false): string {
    const text = textOf(given) ?? '';
    if (!isName && /[#/]/.test(text)) return text;
    return this.#prefix + encodeURIComponent(text.replaceAll('~', '~0').replaceAll('/', '~1'));
  }
}

/** A symbol survives copies of a schema, and is left out of JSON. */
const DISCRIMINATOR = Symbol('discriminator');

export const unionOfSubtypes = (anyOf: JsonObject[], property: string) => ({
  anyOf,
  [DISCRIMINATOR]: property,
});
export const discriminatorOf = (schema: JsonObject & { [DISCRIMINATOR]?: string }) => schema[DISCRIMINATOR];

function reachable(start: unknown, edges: Map<unknown, unknown[]>): Set<unknown> {
  const found = new Set([start]);
  for (const each of found) for (const next of edges.get(each) ?? []) found.add(next);
  return found;
}

/** Lets the discriminator's property take only a subtype's values. If the property lists only others, it stays as it is. */
export function withDiscriminator(
  schema: JsonObject,
  property: string,
  { values, isMapped }: Subtype,
): JsonObject {
  const own = objectOf(objectOf(schema.properties)[property]);
  const listed = listOf(own.enum);
  const wanted = new Set(values.map((value) => (isMapped ? value : value.toLowerCase())));
  const kept = listed.filter((each) =>
    wanted.has((isMapped ? textOf(each) : textOf(each)?.toLowerCase()) ?? ''),
  );
  if (values.length === 0 || 'const' in own || (listed.length > 0 && kept.length === 0)) return schema;
  const { examples: _examples, ...rest } = own;
  const narrowed = withTypedValues({ ...rest, enum: kept.length > 0 ? kept : values });
  return { ...schema, properties: { ...objectOf(schema.properties), [property]: narrowed } };
}
