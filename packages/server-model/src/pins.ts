/** What is pinned of a remote server, and what counts as a change. */
import type { JsonObject } from '@berth/contracts';
import { isJsonObject, sortedJson, withPlainNumbers } from '@berth/exact-json';

export interface Pinnable {
  instructions?: string;
  tools: JsonObject[];
  prompts: JsonObject[];
  resource_templates: JsonObject[];
  pins?: Record<string, string>;
}

/** By a key such as `tool:search`. Of two with one name, the first counts. */
export function pinnedDefinitions({ tools, prompts, resource_templates, instructions }: Pinnable) {
  const all = [
    ...tools.map((tool) => [`tool:${String(tool.name)}`, tool] as const),
    ...prompts.map((prompt) => [`prompt:${String(prompt.name)}`, prompt] as const),
    ...resource_templates.map((each) => [`template:${String(each.uriTemplate)}`, each] as const),
    ...(instructions === undefined ? [] : [['instructions:', instructions] as const]),
  ];
  const definitions = new Map<string, unknown>();
  for (const [key, definition] of all) if (!definitions.has(key)) definitions.set(key, definition);
  return definitions;
}

const textOf = (value: unknown) => sortedJson(withPlainNumbers(value));

/** Stored versions hold these digests, so the way to make them cannot change. */
export function pinsOf(manifest: Pinnable): Record<string, string> {
  // Loaded here, or it would add to every server's cold start.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digestOf = (definition: unknown) =>
    createHash('sha256').update(textOf(definition)).digest('base64url');
  return Object.fromEntries([...pinnedDefinitions(manifest)].map(([key, each]) => [key, digestOf(each)]));
}

/** Keywords whose values are a user's data, in which everything counts. */
const DATA = new Set(['default', 'const', 'enum', 'examples', 'example']);
/** Keywords whose keys are names that the author chose. */
const MAPS = new Set(['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas']);
const MAPS_OF_SETS = new Set(['dependentRequired', 'dependencies']);
/** Keywords whose lists have no order. */
const SETS = new Set([
  'required',
  'enum',
  'examples',
  'type',
  'anyOf',
  'oneOf',
  'allOf',
  'arguments',
  'icons',
  'visibility',
  'tags',
]);
/** Keywords that say nothing when they are empty. */
const OPTIONAL = new Set([
  'required',
  'properties',
  'items',
  'annotations',
  'arguments',
  'description',
  '_meta',
]);

const asSet = (items: unknown[]) => [...new Set(items.map(textOf))].toSorted();
const mapValues = (map: JsonObject, change: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(map).map(([name, value]) => [name, change(value)]));

function meaningOfField(key: string, value: unknown, definition: JsonObject): unknown {
  if (isJsonObject(value) && MAPS.has(key)) return mapValues(value, meaningOf);
  if (isJsonObject(value) && MAPS_OF_SETS.has(key))
    return mapValues(value, (each) => (Array.isArray(each) ? asSet(each) : meaningOf(each)));
  const meaning = DATA.has(key) ? value : meaningOf(value);
  if (key === 'type') return asSet([meaning].flat());
  // Labels such as `enumNames` go by position.
  const isLabelled = key === 'enum' && Object.keys(definition).some((other) => /enum./i.test(other));
  // A repeated branch makes `oneOf` fail, so repeats are kept.
  return Array.isArray(meaning) && SETS.has(key) && !isLabelled ? meaning.map(textOf).toSorted() : meaning;
}

/** The same for two definitions that differ only in order, or in fields that say nothing. */
function meaningOf(definition: unknown): unknown {
  if (Array.isArray(definition)) return definition.map(meaningOf);
  if (!isJsonObject(definition)) return definition;
  const fields = Object.entries(definition).flatMap(([key, value]) => {
    const meaning = meaningOfField(key, value, definition);
    const isEmpty = OPTIONAL.has(key) && ['{}', '[]', '""'].includes(textOf(meaning));
    return isEmpty || (value === null && !DATA.has(key)) ? [] : [[key, meaning] as const];
  });
  return Object.fromEntries(fields);
}

/** The keys of the definitions whose meaning differs between two readings. None, if either is not pinned. */
export function changedPins(before: Pinnable, after: Pinnable): string[] {
  const [were, are] = [before.pins, after.pins];
  if (!were || !are) return [];
  const [old, fresh] = [pinnedDefinitions(before), pinnedDefinitions(after)];
  return Object.keys({ ...were, ...are }).filter(
    (key) => were[key] !== are[key] && textOf(meaningOf(old.get(key))) !== textOf(meaningOf(fresh.get(key))),
  );
}
