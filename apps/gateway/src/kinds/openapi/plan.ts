import type { ApiPlan, OpenApiSettings, PlannedTool } from '@berth/contracts';
import { serverOf, unknownVariables } from './base-url.ts';
import { ApiDocument } from './document.ts';
import { inputsOf } from './inputs.ts';
import type { NeededCredentials } from './missing-secrets.ts';
import { chosenOf, type Operation, operationsIn } from './operations.ts';
import { BadDocument, Warnings, Unsupported, type Warn } from './problems.ts';
import { repliesOf } from './replies.ts';
import { Security } from './security.ts';
import { Subtypes } from './subtypes.ts';
import { argumentsOf } from './tool-arguments.ts';
import { isTrue, objectOf, shortened, someOf, textOf } from './values.ts';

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

/** A non-ASCII id is kept in the description, because the tool's name cannot hold it. */
function descriptionOf({ id, source, shared, method, path }: Operation): string {
  const said = [
    /[^ -~]/.test(id ?? '') ? id : undefined,
    source.summary ?? shared.summary,
    source.description ?? shared.description,
  ].map((each) => textOf(each)?.trim());
  const text = [...new Set(said)].filter(Boolean).join('\n\n') || `${method} ${path}`;
  return shortened(isTrue(source.deprecated) ? `Deprecated. ${text}` : text, LONGEST_DESCRIPTION);
}

const atMost = (warnings: string[], rest: string) =>
  warnings.length > MOST_WARNINGS
    ? [...warnings.slice(0, MOST_WARNINGS), `${warnings.length - MOST_WARNINGS} more ${rest}.`]
    : warnings;

function documentWarnings(
  document: ApiDocument,
  operations: Operation[],
  settings: OpenApiSettings,
): string[] {
  const webhooks = Object.keys(objectOf(document.root.webhooks));
  return [
    ...unknownVariables(document, operations, settings).map(
      (name) => `server_variables.${name} is not used: no server has that variable.`,
    ),
    ...(webhooks.length > 0
      ? [
          shortened(
            `Webhooks are requests that the API makes, so they are no tools: ${someOf(webhooks, 3)}.`,
            600,
          ),
        ]
      : []),
  ];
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
  const subtypes = new Subtypes(document);

  const planTool = (operation: Operation, budget: number, warn: Warn) => {
    const { name, method, source } = operation;
    if (method === 'TRACE') throw new Unsupported('a TRACE would echo its credentials');
    if (!/^(?!CONNECT$)[A-Z][\dA-Z_-]*$/.test(method)) throw new Unsupported('Berth cannot send that method');
    if (!operation.path.startsWith('/')) throw new Unsupported('its path does not start with /');
    if (Object.keys(objectOf(source.callbacks)).length > 0)
      warn('callbacks are requests that the API makes, and Berth does not receive them');
    const server = serverOf(document, operation, settings, warn);
    const security = schemes.of(operation, server, warn);
    const inputs = inputsOf(document, operation, security.flat(), warn);
    return {
      name,
      description: descriptionOf(operation),
      method,
      baseUrl: server.origin + server.pathname.replace(/\/$/, ''),
      path: inputs.path + (inputs.path.includes('?') ? server.search.replace('?', '&') : server.search),
      security,
      ...repliesOf(document, operation, warn),
      ...argumentsOf(document, subtypes, inputs, budget, warn),
    };
  };
  const planAll = (budget: number) => {
    const problems: string[] = [];
    const warnings = new Warnings();
    const tools = operations.flatMap((operation) => {
      const route = `${operation.method} ${operation.path}`;
      try {
        const messages: string[] = [];
        const tool = planTool(operation, budget, (message) => messages.push(message));
        for (const message of messages) warnings.add(route, message);
        return tool;
      } catch (error) {
        if (!(error instanceof Unsupported)) throw error;
        problems.push(`${route} is left out: ${error.message}.`);
        return [];
      }
    });
    const bytes = tools.reduce((sum, { schema }) => sum + Buffer.byteLength(schema), 0);
    return bytes > BYTES_FOR_ALL_SCHEMAS ? undefined : { tools, problems, warnings };
  };
  let planned;
  for (let budget = BYTES_FOR_A_SCHEMA; !planned; budget /= 2) planned = planAll(budget);

  const problems = [...leftOut, ...planned.problems].map((problem) => shortened(problem, 600));
  if (planned.tools.length === 0)
    throw new BadDocument(
      `The document gives no tools. ${problems[0] ?? 'It has no operations under `paths`.'}`,
    );
  const warnings = [
    ...atMost(problems, 'operations are left out'),
    ...atMost(
      [...planned.warnings.all, ...documentWarnings(document, operations, settings)],
      'warnings are not shown',
    ),
  ];
  const cut = planned.tools.filter(({ isCut }) => isCut).map(({ name }) => name);
  if (cut.length > 0)
    warnings.push(
      `The schemas of ${someOf(cut, 5)} are too large to give whole. Their deeper levels take any value, for the API to check.`,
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
