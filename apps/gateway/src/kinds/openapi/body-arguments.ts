import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, PlannedBody } from '@berth/contracts';
import type { ArgumentList } from './argument-list.ts';
import type { Body } from './inputs.ts';
import type { MediaPlanner } from './media-planner.ts';
import { noted } from './schema-keywords.ts';
import { discriminatorOf } from './subtypes.ts';
import { listOf, objectOf, textsOf } from './values.ts';

const propertiesOf = (schema: JsonObject) => objectOf(schema.properties);

function hasOnlyNamedProperties(schema: JsonObject): boolean {
  const names = Object.keys(propertiesOf(schema));
  return (
    (names.length > 0 || schema.additionalProperties === false) &&
    !['anyOf', 'allOf', '$ref', 'additionalProperties'].some((key) => schema[key]) &&
    textsOf(schema.required).every((name) => names.includes(name))
  );
}

function valuesOf(branch: JsonObject, property: string): unknown[] {
  const own = objectOf(propertiesOf(branch)[property]);
  return 'const' in own ? [own.const] : listOf(own.enum);
}

/** One object with the properties of all subtypes, since clients refuse a union at the top of a tool's schema. */
function joined(branches: JsonObject[], discriminator: string): JsonObject {
  const names = new Set(branches.flatMap((branch) => Object.keys(propertiesOf(branch))));
  const needs = (branch: JsonObject, name: string) => textsOf(branch.required).includes(name);
  const labelOf = (some: JsonObject[]) =>
    textsOf(some.flatMap((branch) => valuesOf(branch, discriminator))).join(' or ');
  const properties = Array.from(names, (name) => {
    const owners = branches.filter((branch) => Object.hasOwn(propertiesOf(branch), name));
    const all = owners.map((branch) => objectOf(propertiesOf(branch)[name]));
    if (name === discriminator) {
      const { const: _const, enum: _enum, ...rest } = all.at(-1) ?? {};
      const values = branches.map((branch) => valuesOf(branch, name));
      return [
        name,
        values.every(({ length }) => length > 0) ? { ...rest, enum: [...new Set(values.flat())] } : rest,
      ];
    }
    const distinct = all.filter(
      (each, at) => all.findIndex((other) => isDeepStrictEqual(each, other)) === at,
    );
    const schema = distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
    if (owners.length === branches.length) return [name, schema];
    const verb = owners.every((branch) => needs(branch, name)) ? 'Required' : 'Only';
    return [name, noted(schema, `(${verb} when ${discriminator} is ${labelOf(owners) || 'another value'}.)`)];
  });
  const required = [...names].filter((name) => branches.every((branch) => needs(branch, name)));
  return { properties: Object.fromEntries(properties), required };
}

/** If the body has only named properties, each becomes an argument. Otherwise the body is the argument `body`. */
export function planBody(body: Body, planner: MediaPlanner, list: ArgumentList): PlannedBody {
  const { required, description, alike } = body;
  const { plan, schema: whole } = planner.plan(body, 0);
  const discriminator = discriminatorOf(whole);
  const branches = listOf(whole.anyOf).map(objectOf);
  const isFamily = discriminator !== undefined && branches.every(hasOnlyNamedProperties);
  const schema = isFamily ? joined(branches, discriminator) : whole;

  if (!hasOnlyNamedProperties(schema)) {
    const { properties, ...rest } = schema;
    const isFree = properties !== undefined && Object.keys(objectOf(properties)).length === 0;
    const mayBeEmpty = isFree && Object.keys(rest).every((key) => key === 'type' || key === 'description');
    const own = isFree ? { type: 'object', additionalProperties: true, ...rest } : schema;
    const from = list.add('body', 'request', own, required && !mayBeEmpty, description);
    const types =
      plan.kind === 'binary' ? (plan.contentType?.split(', ') ?? []) : plan.kind === 'text' ? alike : [];
    if (types.length < 2 && !types[0]?.includes('*')) return { ...plan, required, needs: [], from };
    const choice = types.some((type) => type.includes('*')) ? {} : { enum: types };
    const typeFrom = list.add(
      'content_type',
      'request',
      { type: 'string', ...choice },
      false,
      `The body's: ${types.join(' or ')}`,
    );
    return { ...plan, required, needs: [], from, typeFrom };
  }

  const needed = textsOf(schema.required);
  const from = Object.entries(propertiesOf(schema)).map(([name, each]): [string, string] => [
    name,
    list.add(name, 'body', objectOf(each), required && needed.includes(name)),
  ]);
  const argumentsFor = (names: string[]) =>
    from.flatMap(([name, argument]) => (names.includes(name) ? argument : []));
  const planned = { ...plan, required, from, needs: required ? [] : argumentsFor(needed) };
  const [argument] = isFamily ? argumentsFor([discriminator]) : [];
  if (!isFamily || argument === undefined) return planned;
  // If several subtypes accept a value, the one with the fewest values wins, so it is sorted last.
  const needs = branches
    .map((branch) => ({ values: textsOf(valuesOf(branch, discriminator)), names: textsOf(branch.required) }))
    .toSorted((a, b) => b.values.length - a.values.length || b.names.length - a.names.length)
    .flatMap(({ values, names }) => values.map((value): [string, string[]] => [value, argumentsFor(names)]));
  return { ...planned, subtypes: { argument, needs } };
}
