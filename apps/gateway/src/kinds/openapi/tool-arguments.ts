import type { PlannedTool } from '@berth/contracts';
import { ArgumentList } from './argument-list.ts';
import { planBody } from './body-arguments.ts';
import type { ApiDocument } from './document.ts';
import type { Inputs } from './inputs.ts';
import { MediaPlanner } from './media-planner.ts';
import { Unsupported, type Warn } from './problems.ts';
import { OverBudget, type SchemaDetail, SchemaWriter } from './schema-writer.ts';
import type { Subtypes } from './subtypes.ts';

type Arguments = Pick<PlannedTool, 'schema' | 'parameters' | 'body'> & { isCut: boolean };

/** Tried in turn, until the schema fits. */
const DETAILS: SchemaDetail[] = [
  { depth: Infinity, described: Infinity },
  { depth: Infinity, described: 2 },
  ...[6, 4, 3, 2, 1].map((depth) => ({ depth, described: 1 })),
  { depth: 1, described: 0 },
];

function planArguments(
  document: ApiDocument,
  inputs: Inputs,
  writer: SchemaWriter,
  isDescribed: boolean,
  warn: Warn,
): Arguments {
  const list = new ArgumentList();
  const planner = new MediaPlanner(document, writer, list, warn);
  const parameters = inputs.parameters.map(({ schema, content, required, description, ...parameter }) => {
    const media = content && planner.plan(content, 1);
    const own = media?.schema ?? writer.write(schema, 1);
    const argument = list.add(
      parameter.name,
      parameter.in,
      own,
      required,
      isDescribed ? description : undefined,
    );
    return { ...parameter, argument, media: media?.plan };
  });
  const body = inputs.body && planBody(inputs.body, planner, list);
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
export function argumentsOf(
  document: ApiDocument,
  subtypes: Subtypes,
  inputs: Inputs,
  budget: number,
  warn: Warn,
): Arguments {
  for (const detail of DETAILS) {
    try {
      const writer = new SchemaWriter(document, subtypes, detail, budget);
      const planned = planArguments(document, inputs, writer, detail.described > 0, warn);
      if (Buffer.byteLength(planned.schema) > budget) continue;
      for (const keyword of writer.unchecked)
        warn(`a schema has a \`${keyword}\` that Berth cannot check, so that is left to the API`);
      return planned;
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
  }
  throw new Unsupported(`its arguments alone take over ${budget} bytes to describe`);
}
