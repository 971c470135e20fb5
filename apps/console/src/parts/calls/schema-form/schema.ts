import { type Json, listOf, objectOf, objectsOf, textOf } from '../../../api/json.ts';

/** Ends a schema that refers to itself. What lies deeper is typed as JSON. */
export const DEEPEST = 6;

function referredTo(pointer: string, root: Json): Json {
  const names = pointer.split('/').map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
  return names[0] === '#' ? names.slice(1).reduce((at, name) => objectOf(at[name]), root) : {};
}

/** Follows local references, and takes "this or null" for "this". */
export function resolve(given: unknown, root: Json): Json {
  let schema = objectOf(given);
  for (let hops = 0; hops < DEEPEST; hops++) {
    const { $ref, anyOf, oneOf, allOf, ...own } = schema;
    const branches = objectsOf(anyOf ?? oneOf ?? allOf).filter(({ type }) => type !== 'null');
    if (typeof $ref === 'string') schema = { ...referredTo($ref, root), ...own };
    else if (branches.length === 1 && !own.properties) schema = { ...branches[0], ...own };
    else break;
  }
  return schema;
}

export function isNullable(given: unknown, root: Json, hops = 0): boolean {
  const { $ref, anyOf, oneOf, type, nullable } = objectOf(given);
  if (nullable === true || [type].flat().includes('null')) return true;
  const others = typeof $ref === 'string' ? [referredTo($ref, root)] : objectsOf(anyOf ?? oneOf);
  return hops < 2 && others.some((other) => isNullable(other, root, hops + 1));
}

/** The shapes that a union can take, other than null. None, if it is no union. */
export function branchesOf(schema: Json, root: Json): Json[] {
  const {
    anyOf,
    oneOf,
    type,
    default: _default,
    title: _title,
    description: _description,
    ...shared
  } = schema;
  if (choicesOf(schema) || shared.properties) return [];
  const branches = Array.isArray(type)
    ? type.map((each: unknown) => ({ ...shared, type: each }))
    : objectsOf(anyOf ?? oneOf).map((branch) => ({
        ...(type !== undefined && { type }),
        ...resolve(branch, root),
      }));
  const given = branches.filter((branch) => branch.type !== 'null');
  return given.length > 1 ? given : [];
}

export function typeOf({ type, properties }: Json): unknown {
  const types = (Array.isArray(type) ? listOf(type) : [type]).filter((name) => name !== 'null');
  return types.length === 1 ? (types[0] ?? (properties ? 'object' : undefined)) : undefined;
}

export interface Choice {
  value: unknown;
  label: string;
}

export function choicesOf(schema: Json): Choice[] | undefined {
  const choice = (value: unknown, title?: unknown) => ({
    value,
    label: textOf(title) ?? textOf(value) ?? JSON.stringify(value),
  });
  if (Array.isArray(schema.enum))
    return listOf(schema.enum).map((value, index) => choice(value, listOf(schema.enumNames)[index]));
  const branches = 'const' in schema ? [schema] : objectsOf(schema.oneOf ?? schema.anyOf);
  if (branches.length === 0 || !branches.every((branch) => 'const' in branch)) return undefined;
  return branches.map((branch) => choice(branch.const, branch === schema ? undefined : branch.title));
}

export const propertiesOf = (schema: Json, root: Json) =>
  Object.entries(objectOf(schema.properties)).map(([name, property]) => ({
    name,
    schema: resolve(property, root),
    isNullable: isNullable(property, root),
    isRequired: listOf(schema.required).includes(name),
  }));

/** Defaults, and the empty shape of whatever is required and has one. */
export function startingValue(schema: Json, root: Json, isRequired = true, depth = 0): unknown {
  // A default of null is how some generators say that a field is optional.
  if (schema.default !== undefined && (schema.default !== null || isRequired)) return schema.default;
  if (!isRequired || depth >= DEEPEST) return undefined;
  if ('const' in schema) return schema.const;
  const type = typeOf(schema);
  if (type === 'boolean') return false;
  if (type === 'array') return [];
  if (type !== 'object') return undefined;
  const entries = propertiesOf(schema, root).map(
    (field) => [field.name, startingValue(field.schema, root, field.isRequired, depth + 1)] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export const startingInput = (root: Json): Json => objectOf(startingValue(resolve(root, root), root));
