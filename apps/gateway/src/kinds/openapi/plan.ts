import type { ApiPlan, OpenApiSettings, PlannedTool } from '@berth/contracts';
import { baseUrlOf } from './base-url.ts';
import { ApiDocument, BadDocument, Inexpressible, objectOf, shortened, textOf, textsOf } from './document.ts';
import { inputsOf, JSON_TYPE } from './inputs.ts';
import type { NeededCredentials } from './missing-secrets.ts';
import { chosenOf, type Operation, operationsIn } from './operations.ts';
import { Security } from './security.ts';
import { argumentsOf } from './tool-arguments.ts';

const MOST_TOOLS = 3000;
const MOST_WARNINGS = 50;
const BYTES_FOR_A_SCHEMA = 32 * 1024;
/** With the descriptions, a manifest must stay within `result_bytes`. */
const BYTES_FOR_ALL_SCHEMAS = 4 * 1024 * 1024;
const LONGEST_DESCRIPTION = 1000;

export interface Planned {
  plan: ApiPlan;
  warnings: string[];
  needs: NeededCredentials[];
}

function descriptionOf({ source, shared, method, path }: Operation): string {
  const said = [source.summary ?? shared.summary, source.description].map((each) => textOf(each)?.trim());
  const text = [...new Set(said)].filter(Boolean).join('\n\n') || `${method} ${path}`;
  return shortened(source.deprecated === true ? `Deprecated. ${text}` : text, LONGEST_DESCRIPTION);
}

/** JSON, if the operation offers it. A reply's references are not followed, since nothing else is read of it. */
function acceptOf({ root }: ApiDocument, { source }: Operation): string | undefined {
  const offered = Object.entries(objectOf(source.responses)).flatMap(([status, reply]) =>
    status.startsWith('2') ? Object.keys(objectOf(objectOf(reply).content)) : [],
  );
  return [...offered, ...textsOf(source.produces ?? root.produces)].find((type) => JSON_TYPE.test(type));
}

function needsOf(tools: PlannedTool[]): NeededCredentials[] {
  const needs = tools.map(({ baseUrl, security }) => ({ origin: new URL(baseUrl).origin, sets: security }));
  return [...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}

export async function planOf(text: string, slug: string, settings: OpenApiSettings): Promise<Planned> {
  const document = await ApiDocument.read(text);
  const leftOut: string[] = [];
  const operations = chosenOf(operationsIn(document, leftOut), settings);
  if (operations.length > MOST_TOOLS)
    throw new BadDocument(
      `The document has ${operations.length} operations, and a server takes ${MOST_TOOLS}. Choose some by tags or operations.`,
    );
  const schemes = new Security(document, slug, settings);

  const planTool = (operation: Operation, budget: number) => {
    const { name, method } = operation;
    if (method === 'TRACE') throw new Inexpressible('a TRACE would echo its credentials');
    if (!operation.path.startsWith('/')) throw new Inexpressible('its path does not start with /');
    // Documents tell apart operations of one route by a fragment, which is never sent.
    const path = operation.path.replace(/#.*/s, '');
    const security = schemes.of(operation);
    return {
      name,
      description: descriptionOf(operation),
      method,
      baseUrl: baseUrlOf(document, operation, settings),
      path,
      accept: acceptOf(document, operation),
      security,
      ...argumentsOf(document, inputsOf(document, { ...operation, path }, security.flat()), budget),
    };
  };
  const planAll = (budget: number) => {
    const problems: string[] = [];
    const tools = operations.flatMap((operation) => {
      try {
        return planTool(operation, budget);
      } catch (error) {
        if (!(error instanceof Inexpressible)) throw error;
        problems.push(`${operation.method} ${operation.path} is left out: ${error.message}.`);
        return [];
      }
    });
    const bytes = tools.reduce((sum, { schema }) => sum + Buffer.byteLength(schema), 0);
    return bytes > BYTES_FOR_ALL_SCHEMAS ? undefined : { tools, problems };
  };
  let planned;
  for (let budget = BYTES_FOR_A_SCHEMA; !planned; budget /= 2) planned = planAll(budget);

  const problems = [...leftOut, ...planned.problems].map((problem) => shortened(problem, 600));
  if (planned.tools.length === 0)
    throw new BadDocument(
      `The document gives no tools. ${problems[0] ?? 'It has no operations under `paths`.'}`,
    );
  const warnings = problems.slice(0, MOST_WARNINGS);
  if (problems.length > MOST_WARNINGS)
    warnings.push(`${problems.length - MOST_WARNINGS} more operations are left out.`);
  const cut = planned.tools.filter(({ isCut }) => isCut).map(({ name }) => name);
  if (cut.length > 0)
    warnings.push(
      `The schemas of ${cut.slice(0, 5).join(', ')}${cut.length > 5 ? ` and ${cut.length - 5} more` : ''} are too large to give whole. Their deeper levels take any value, for the API to check.`,
    );

  const { title, version, description } = objectOf(document.root.info);
  const info = {
    name: shortened(textOf(title) ?? '', 100) || slug,
    version: shortened(textOf(version) ?? '', 100) || '1.0.0',
    instructions: shortened(textOf(description) ?? '', LONGEST_DESCRIPTION) || undefined,
  };
  const tools = planned.tools.map(({ isCut: _isCut, ...tool }) => tool);
  return { plan: { info, tools }, warnings, needs: needsOf(tools) };
}
