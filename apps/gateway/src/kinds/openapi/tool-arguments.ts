import type { JsonObject, PlannedBody, PlannedField, PlannedTool } from '@berth/contracts';
import { type ApiDocument, Inexpressible, objectOf, shortened, textsOf } from './document.ts';
import type { Body, Inputs } from './inputs.ts';
import { argumentName, UniqueNames } from './names.ts';
import { LONGEST_NOTE } from './schema-keywords.ts';
import { OverBudget, type SchemaDetail, SchemaWriter } from './schema-writer.ts';

type Arguments = Pick<PlannedTool, 'schema' | 'parameters' | 'body'> & { isCut: boolean };

/** Tried in turn, until the schema fits. */
const DETAILS: SchemaDetail[] = [
  { depth: Infinity, described: Infinity },
  { depth: Infinity, described: 2 },
  ...[6, 4, 3, 2, 1].map((depth) => ({ depth, described: 1 })),
  { depth: 1, described: 0 },
];

const isFile = (schema: unknown) =>
  [schema, objectOf(schema).items].some((each) => objectOf(each).format === 'binary');

const hasOnlyNamedProperties = (schema: JsonObject) =>
  schema.properties !== undefined &&
  !['anyOf', 'allOf', '$ref', 'additionalProperties'].some((key) => schema[key]);

class ArgumentList {
  readonly properties = new Map<string, JsonObject>();
  readonly required: string[] = [];
  readonly #names = new UniqueNames();

  /** A name that is taken gets its location in front. */
  add(name: string, where: string, schema: JsonObject, isRequired: boolean, description?: string): string {
    const plain = argumentName(name);
    const argument = this.#names.take(plain, `${where}_${plain}`);
    this.properties.set(
      argument,
      description ? { ...schema, description: shortened(description, LONGEST_NOTE) } : schema,
    );
    if (isRequired) this.required.push(argument);
    return argument;
  }
}

function planBody(body: Body, writer: SchemaWriter, list: ArgumentList): PlannedBody {
  const { kind, contentType, required, description, encodings } = body;
  const whole = (schema: JsonObject) => list.add('body', 'request', schema, required, description);
  const plan = { kind, contentType, required, needs: [], fields: [] };
  if (kind === 'text') return { ...plan, from: whole({ type: 'string', contentMediaType: contentType }) };
  const schema = kind === 'binary' ? { format: 'binary' } : writer.write(body.schema, 0);
  if (schema.format === 'binary')
    return { ...plan, kind: 'binary', from: whole({ type: 'string', contentEncoding: 'base64' }) };

  const properties = Object.entries(objectOf(schema.properties));
  const fields = properties.flatMap(([name, each]): [string, PlannedField][] => {
    if (kind === 'json' || !(encodings.has(name) || isFile(each))) return [];
    return [[name, { style: 'form', explode: true, ...encodings.get(name), isFile: isFile(each) }]];
  });
  const needed = textsOf(schema.required);
  if (
    !hasOnlyNamedProperties(schema) ||
    needed.some((name) => !Object.hasOwn(objectOf(schema.properties), name))
  )
    return { ...plan, fields, from: whole(kind === 'json' ? schema : { ...schema, type: 'object' }) };

  const from = properties.map(([name, each]): [string, string] => [
    name,
    list.add(name, 'body', objectOf(each), required && needed.includes(name)),
  ]);
  const needs = required ? [] : from.flatMap(([name, argument]) => (needed.includes(name) ? argument : []));
  return { ...plan, fields, from, needs };
}

function planArguments(inputs: Inputs, writer: SchemaWriter, isDescribed: boolean): Arguments {
  const list = new ArgumentList();
  const parameters = inputs.parameters.map(({ schema, required, description, ...parameter }) => {
    const note = isDescribed ? description : undefined;
    return {
      ...parameter,
      argument: list.add(parameter.name, parameter.in, writer.write(schema, 1), required, note),
    };
  });
  const body = inputs.body && planBody(inputs.body, writer, list);
  const schema = JSON.stringify({
    type: 'object',
    properties: Object.fromEntries(list.properties),
    ...(list.required.length > 0 && { required: list.required }),
    additionalProperties: false,
    ...(writer.defs.size > 0 && { $defs: Object.fromEntries(writer.defs) }),
  });
  return { schema, parameters, body, isCut: writer.isCut };
}

/** In as much detail as fits in `budget` bytes. */
export function argumentsOf(document: ApiDocument, inputs: Inputs, budget: number): Arguments {
  for (const detail of DETAILS) {
    try {
      const planned = planArguments(inputs, new SchemaWriter(document, detail, budget), detail.described > 0);
      if (Buffer.byteLength(planned.schema) <= budget) return planned;
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
  }
  throw new Inexpressible(`its arguments alone take over ${budget} bytes to describe`);
}
