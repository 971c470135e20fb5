import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { listOf, objectOf } from '@berth/exact-json';

export interface SchemaChange {
  /** Such as `items[].name`; empty for the whole. */
  path: string;
  /** Follows the path, as in "`lang` is now required". */
  what: string;
  /** Something that was valid may no longer be, which breaks those who send it. */
  narrows: boolean;
  /** Something new is valid, which breaks those who read it. */
  widens: boolean;
}

type Effect = Pick<SchemaChange, 'narrows' | 'widens'>;
const NARROWS: Effect = { narrows: true, widens: false };
const WIDENS: Effect = { narrows: false, widens: true };
const BOTH: Effect = { narrows: true, widens: true };
const NEITHER: Effect = { narrows: false, widens: false };

const TYPES = ['string', 'number', 'boolean', 'null', 'array', 'object'];
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** For these keywords, only presence and equality are compared. */
const OPAQUE = [
  'pattern',
  'format',
  'multipleOf',
  'uniqueItems',
  'prefixItems',
  'contains',
  'patternProperties',
  'propertyNames',
  'dependentRequired',
  'dependentSchemas',
  'allOf',
  'not',
  'if',
  'then',
  'else',
];
const MOST_DEPTH = 64;

const valuesOf = (schema: JsonObject) =>
  ('const' in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined)?.map((value) =>
    JSON.stringify(value),
  );
const some = (names: string[]) =>
  names.slice(0, 5).join(', ').slice(0, 200) + (names.length > 5 ? ` and ${names.length - 5} more` : '');
const isKindOf = (a: JsonObject, b: JsonObject) =>
  a.type === b.type || [a.type, b.type].every((type) => type === 'number' || type === 'integer');

function without(all: string[], others: string[]): string[] {
  const known = new Set(others);
  return all.filter((each) => !known.has(each));
}

/** Unions and references can make a comparison arbitrarily long, so its steps are limited. */
export interface StepBudget {
  steps: number;
}

class Comparison {
  readonly #open = new Set<string>();

  constructor(
    private readonly roots: [before: unknown, after: unknown],
    private readonly budget: StepBudget,
  ) {}

  of(before: unknown, after: unknown, path: string): SchemaChange[] {
    const references = JSON.stringify([objectOf(before).$ref, objectOf(after).$ref]);
    const isReference = references !== '[null,null]';
    if (isReference && this.#open.has(references)) return [];
    if (this.budget.steps-- <= 0 || this.#open.size > MOST_DEPTH) throw new RangeError('Too intricate.');
    const key = isReference ? references : String(this.#open.size);
    this.#open.add(key);
    const [olds, news] = [this.#branches(before, this.roots[0], 0), this.#branches(after, this.roots[1], 0)];
    const changes = this.#ofBranches(olds, news, path);
    this.#open.delete(key);
    const worded = ['description', 'default'].filter(
      (word) => !isDeepStrictEqual(objectOf(before)[word], objectOf(after)[word]),
    );
    return [...changes, ...worded.map((word) => ({ path, what: `has another ${word}`, ...NEITHER }))];
  }

  /** A schema as a list of alternatives, each of one type. */
  #branches(schema: unknown, root: unknown, depth: number): JsonObject[] {
    if (this.budget.steps-- <= 0 || depth > MOST_DEPTH) throw new RangeError('Too intricate.');
    if (schema === false) return [];
    const { $ref, anyOf, oneOf, ...own } = objectOf(schema);
    if (typeof $ref === 'string') {
      const keys = $ref
        .split('/')
        .slice(1)
        .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
      const target = keys.reduce((within, key) => (within as JsonObject | undefined)?.[key], root);
      return this.#branches({ ...objectOf(target), ...own }, root, depth + 1);
    }
    const union = anyOf ?? oneOf;
    if (Array.isArray(union))
      return union.flatMap((branch) => this.#branches({ ...own, ...objectOf(branch) }, root, depth + 1));
    const given = 'const' in own ? [own.const] : own.enum;
    const implied =
      Array.isArray(given) &&
      given.map((value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value));
    const types = [...new Set([own.type ?? (implied || TYPES)].flat())].slice(0, TYPES.length + 1);
    return types.map((type) => ({ ...own, type }));
  }

  #ofBranches(olds: JsonObject[], news: JsonObject[], path: string): SchemaChange[] {
    const weightOf = (changes: SchemaChange[]) =>
      changes.reduce((sum, { narrows }) => sum + (narrows ? 1000 : 1), 0);
    const [changes, lost, unmatched] = [[] as SchemaChange[], [] as JsonObject[], new Set(news)];
    for (const old of olds) {
      const [best] = news
        .filter((now) => isKindOf(old, now))
        .map((now) => ({ now, found: this.#ofOneType(old, now, path) }))
        .sort((a, b) => weightOf(a.found) - weightOf(b.found));
      if (best) changes.push(...best.found);
      else lost.push(old);
      if (best) unmatched.delete(best.now);
    }
    if (lost.length > 0 || unmatched.size > 0) {
      const [was, is] = [olds, news].map(
        (all) => [...new Set(all.map(({ type }) => String(type).slice(0, 20)))].join(' or ') || 'nothing',
      );
      const what = was === is ? 'has another alternative' : `is now ${is}, and was ${was}`;
      changes.push({ path, what, narrows: lost.length > 0, widens: unmatched.size > 0 });
    }
    return [...new Map(changes.map((change) => [`${change.path} ${change.what}`, change])).values()];
  }

  #ofOneType(old: JsonObject, now: JsonObject, path: string): SchemaChange[] {
    const changes: SchemaChange[] = [];
    const note = (what: string, effect: Effect) => changes.push({ path, what, ...effect });
    if (old.type !== now.type)
      note(
        `is now ${String(now.type)}, and was ${String(old.type)}`,
        now.type === 'integer' ? NARROWS : WIDENS,
      );

    const [were, are] = [valuesOf(old), valuesOf(now)];
    this.budget.steps -= 1 + ((were?.length ?? 0) + (are?.length ?? 0)) / 10;
    if (this.budget.steps <= 0) throw new RangeError('Too intricate.');
    if (were && are) {
      const [gone, added] = [without(were, are), without(are, were)];
      if (gone.length > 0) note(`can no longer be ${some(gone)}`, NARROWS);
      if (added.length > 0) note(`can now be ${some(added)}`, WIDENS);
    } else if (are) note(`must now be one of ${some(are)}`, NARROWS);
    else if (were) note('is no longer limited to a list', WIDENS);

    for (const keyword of [...FLOORS, ...CEILINGS, ...OPAQUE]) {
      const [was, is] = [old[keyword], now[keyword]];
      if (isDeepStrictEqual(was, is)) continue;
      const shown = `${keyword}${typeof is === 'number' || typeof is === 'string' ? ` ${String(is).slice(0, 60)}` : ''}`;
      if (is === undefined) note(`no longer has ${keyword}`, WIDENS);
      else if (was === undefined) note(`now has ${shown}`, NARROWS);
      else if (OPAQUE.includes(keyword)) note(`has another ${keyword}`, BOTH);
      else note(`now has ${shown}`, FLOORS.includes(keyword) === Number(is) > Number(was) ? NARROWS : WIDENS);
    }
    if (old.type === 'array' && (old.items !== undefined || now.items !== undefined))
      return [...changes, ...this.of(old.items, now.items, `${path}[]`)];
    return old.type === 'object' ? [...changes, ...this.#ofProperties(old, now, path)] : changes;
  }

  #ofProperties(old: JsonObject, now: JsonObject, within: string): SchemaChange[] {
    const [were, are] = [objectOf(old.properties), objectOf(now.properties)];
    const [needed, needs] = [
      new Set(listOf(old.required).map(String)),
      new Set(listOf(now.required).map(String)),
    ];
    const pathOf = (name: string) => (within ? `${within}.${name}` : name).slice(0, 200);
    const changes = [...new Set([...Object.keys(were), ...Object.keys(are), ...needed, ...needs])].flatMap(
      (name): SchemaChange[] => {
        this.budget.steps--;
        const path = pathOf(name);
        const [was, is] = [Object.hasOwn(were, name), Object.hasOwn(are, name)];
        if (was && !is) return [{ path, what: 'is gone', ...BOTH }];
        if (is && !was)
          return [
            needs.has(name) && !needed.has(name)
              ? { path, what: 'is new, and required', ...NARROWS }
              : { path, what: 'is new', ...NEITHER },
          ];
        const inner = was ? this.of(were[name], are[name], path) : [];
        if (needs.has(name) === needed.has(name)) return inner;
        return [
          needs.has(name)
            ? { path, what: 'is now required', ...NARROWS }
            : { path, what: 'is now optional', ...WIDENS },
          ...inner,
        ];
      },
    );
    const [others, otherwise] = [old.additionalProperties, now.additionalProperties];
    if ((others === false) !== (otherwise === false))
      changes.push({
        path: within,
        ...(otherwise === false
          ? { what: 'no longer allows other properties', ...NARROWS }
          : { what: 'now allows other properties', ...NEITHER }),
      });
    else if (isJsonObject(others) || isJsonObject(otherwise))
      changes.push(...this.of(others, otherwise, pathOf('*')));
    return changes;
  }
}

/** How one JSON Schema differs from another. Where it cannot tell which way a change goes, it says both. */
export function schemaChanges(before: unknown, after: unknown, budget: StepBudget): SchemaChange[] {
  if (isDeepStrictEqual(before, after)) return [];
  try {
    return new Comparison([before, after], budget).of(before, after, '');
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ path: '', what: 'has changed, and is too intricate to compare', ...BOTH }];
  }
}
