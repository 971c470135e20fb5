import type { JsonObject } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { UniqueNames } from './names.ts';
import { mergeAllOf, orNull, ownKeywords, uncheckedIn, withTypedValues } from './schema-keywords.ts';
import { type Family, withDiscriminator, type Subtypes, unionOfSubtypes } from './subtypes.ts';
import { booleanOf, isObject, isTrue, listOf, objectOf, textsOf } from './values.ts';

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

/** Where in a value a schema applies. */
interface Place {
  depth: number;
  /** The read-only properties of the schemas that this one is combined with. */
  hidden: string[];
  /** The schemas that led here without entering a property or an item. */
  within: unknown[];
}

const placeAt = (depth: number): Place => ({ depth, hidden: [], within: [] });
const unionsIn = ({ oneOf, anyOf }: JsonObject) =>
  [oneOf, anyOf].map(listOf).filter(({ length }) => length > 0);
/** It only wraps another schema, as documents do to describe a reference. */
const isAlias = ({ properties, allOf }: JsonObject) => !properties && listOf(allOf).length === 1;

/** Writes one tool's schemas as JSON Schema 2020-12. References are written out, unless they form a cycle. */
export class SchemaWriter {
  readonly defs = new Map<string, JsonObject>();
  /** The keywords that were met and are left for the API to check. */
  readonly unchecked = new Set<string>();
  /** Something was left unchecked for the sake of size. */
  isCut = false;
  readonly #cyclic = new Map<unknown, string>();
  readonly #names = new UniqueNames();
  #open = new Set<unknown>();
  #nesting = 0;

  constructor(
    private readonly document: ApiDocument,
    private readonly subtypes: Subtypes,
    private readonly detail: SchemaDetail,
    private budget: number,
  ) {}

  write(source: unknown, depth: number): JsonObject {
    return this.#write(source, placeAt(depth));
  }

  #write(source: unknown, place: Place): JsonObject {
    this.#spend(BYTES_FOR_A_NODE);
    if (!isObject(source)) return booleanOf(source) === false ? { not: {} } : {};
    if (this.#nesting >= MOST_NESTING) {
      this.isCut = true;
      return {};
    }
    this.#nesting++;
    const family = this.subtypes.familyOf(source);
    const subtype = family && this.#subtypeIn(place, family);
    const hidden = [...place.hidden, ...this.#readOnlyIn(source)];
    const inner = { ...place, hidden, within: [...place.within, source] };
    let written = this.#own(source, inner, family, subtype !== undefined);
    if (family && !subtype && unionsIn(source).length === 0)
      written = this.#withSubtypes(source, written, inner, family);
    else if (
      family &&
      subtype?.isMapped &&
      !place.within.some((each) => each === source || this.#chooses(each))
    )
      written = withDiscriminator(written, family.property, subtype);
    this.#nesting--;
    return withTypedValues(
      isTrue(source.nullable) || isTrue(source['x-nullable']) ? orNull(written) : written,
    );
  }

  /** The family member through which this place was reached. Its parents then supply only inherited properties. */
  #subtypeIn({ within }: Place, { members }: Family) {
    const isSubtype = (each: unknown) =>
      members.has(each) && (members.get(each)?.isMapped || !isAlias(objectOf(each)));
    return members.get(within.find(isSubtype));
  }

  /** Whether the schema offers a choice of subtypes, and so sets each one's discriminator value itself. */
  #chooses(schema: unknown): boolean {
    return (this.subtypes.familyOf(objectOf(schema))?.members.size ?? 0) > 1;
  }

  #own(source: JsonObject, place: Place, family: Family | undefined, isInherited: boolean): JsonObject {
    const own = ownKeywords(source, place.depth <= this.detail.described);
    this.#spend(JSON.stringify(own).length);
    for (const keyword of uncheckedIn(source)) this.unchecked.add(keyword);
    const written = { ...own, ...this.#children(source, place) };
    const parts = listOf(source.allOf).map((part) => this.#write(part, place));
    if (typeof source.$ref === 'string') parts.unshift(this.#reference(source.$ref, place));
    // `oneOf` becomes `anyOf`, because branches overlap in real documents and after shortening.
    for (const union of isInherited && source.discriminator ? [] : unionsIn(source))
      parts.push({
        anyOf: union.map((branch) => this.#branch(branch, place, source.discriminator ? family : undefined)),
      });
    return mergeAllOf(written, parts);
  }

  #branch(source: unknown, place: Place, family: Family | undefined): JsonObject {
    const written = this.#write(source, place);
    const subtype = family?.members.get(this.subtypes.targetOf(objectOf(source).$ref));
    return family && subtype && !place.hidden.includes(family.property)
      ? withDiscriminator(written, family.property, subtype)
      : written;
  }

  /** A schema with a discriminator stands for itself and all that extend it. */
  #withSubtypes(source: JsonObject, own: JsonObject, place: Place, family: Family): JsonObject {
    const { property, members } = family;
    const others = [...members].filter(([schema]) => schema !== source);
    const isChosen = place.within
      .slice(0, -1)
      .some((each) => this.subtypes.familyOf(objectOf(each))?.members.has(source));
    if (others.length === 0 || isChosen || place.depth >= this.detail.depth) return own;
    const itself = members.get(source);
    const { description, ...base } = own;
    const anyOf = [
      ...others.map(([, { ref }]) => this.#branch({ $ref: ref }, place, family)),
      ...(itself ? [place.hidden.includes(property) ? base : withDiscriminator(base, property, itself)] : []),
    ];
    return { ...(description !== undefined && { description }), ...unionOfSubtypes(anyOf, property) };
  }

  #spend(bytes: number): void {
    if ((this.budget -= bytes) < 0) throw new OverBudget();
  }

  #reference(ref: string, place: Place): JsonObject {
    const target = this.document.target(ref);
    const family = this.subtypes.familyOf(objectOf(target));
    const visits = place.within.filter((each) => each === target).length;
    // A subtype's parent is written in place. Under `$defs` it would stand for all its subtypes again.
    if (family && this.#subtypeIn(place, family) && visits < 2) return this.#write(target, place);
    // A cycle that goes into no property adds nothing, and checking it would never end.
    if (visits > 0) return {};
    if (this.#open.has(target) && !this.#cyclic.has(target)) {
      const name = this.#names.take(ref.slice(ref.lastIndexOf('/') + 1).replace(/[^\w.-]+/g, '_') || 'item');
      this.#cyclic.set(target, name);
      const outer = this.#open;
      this.#open = new Set();
      this.defs.set(name, this.write(target, place.depth));
      this.#open = outer;
    }
    const name = this.#cyclic.get(target);
    // A body's properties can be arguments only if they are written out.
    if (name !== undefined && place.depth > 0) return { $ref: `#/$defs/${name}` };
    this.#open.add(target);
    const written = this.#write(target, place);
    this.#open.delete(target);
    return written;
  }

  /** The schema, and all that it includes through `$ref` and `allOf`. */
  #partsOf(source: unknown): JsonObject[] {
    const found = new Set([objectOf(source)]);
    for (const { $ref, allOf } of found) {
      if (found.size > 100) break;
      for (const part of [...listOf(allOf), this.subtypes.targetOf($ref)])
        if (isObject(part)) found.add(part);
    }
    return [...found];
  }

  #readOnlyIn(source: JsonObject): string[] {
    const isReadOnly = (schema: unknown) =>
      isTrue(this.#partsOf(schema).find((part) => 'readOnly' in part)?.readOnly);
    return this.#partsOf(source).flatMap(({ properties }) =>
      Object.entries(objectOf(properties)).flatMap(([name, each]) => (isReadOnly(each) ? name : [])),
    );
  }

  #children(source: JsonObject, { depth, hidden }: Place): JsonObject {
    const { properties, patternProperties, additionalProperties, unevaluatedProperties, items, prefixItems } =
      source;
    if (depth >= this.detail.depth) {
      this.isCut ||= [properties, items, prefixItems, additionalProperties].some(Boolean);
      return {};
    }
    const child = (each: unknown) => this.write(each, depth + 1);
    const declared = Object.entries(objectOf(properties));
    // Older drafts of JSON Schema mark a property as required in its own schema.
    const marked = declared.flatMap(([name, each]) => (isTrue(objectOf(each).required) ? name : []));
    const isShown = (name: string) => !hidden.includes(name);
    const listed = booleanOf(source.required) === undefined ? textsOf(source.required) : [];
    const required = [...new Set([...listed, ...marked])].filter(isShown);
    const kept = [...this.#conditional(source), ...declared].filter(([name]) => isShown(name));
    this.#spend(kept.reduce((bytes, [name]) => bytes + name.length, required.join('","').length));
    const tuple = listOf(prefixItems ?? items);
    const isOpen =
      Boolean(patternProperties) || isObject(unevaluatedProperties) || isTrue(unevaluatedProperties);
    const extra =
      isOpen ||
      (isObject(additionalProperties) ? child(additionalProperties) : booleanOf(additionalProperties));
    return {
      ...((isObject(properties) || kept.length > 0) && {
        properties: Object.fromEntries(kept.map(([name, each]) => [name, child(each)])),
      }),
      ...(required.length > 0 && { required }),
      ...(extra !== undefined && { additionalProperties: extra }),
      ...(tuple.length > 0 && { prefixItems: tuple.map(child) }),
      ...(isObject(items) && { items: child(items) }),
    };
  }

  /** Properties that apply only under a condition. They are always offered, and the API checks the condition. */
  #conditional(source: JsonObject): [string, unknown][] {
    const branches = [source.then, source.else, ...Object.values(objectOf(source.dependentSchemas))].filter(
      Boolean,
    );
    const all = branches
      .flatMap((branch) => this.#partsOf(branch))
      .flatMap(({ properties }) => Object.entries(objectOf(properties)));
    // Another schema may declare the property too, so a branch's limits must not bind it.
    return all.map(([name, each]) => [name, { description: objectOf(each).description }]);
  }
}
