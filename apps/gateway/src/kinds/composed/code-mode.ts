import type { JsonObject } from '@berth/contracts';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';
import { type Found, SEARCH_TOOL, SearchInput } from './search-mode.ts';
import { signatureOf } from './signatures.ts';

export const RUN_TOOL = 'run_code';

export const RunInput = z
  .object({
    code: z.string().max(100_000).optional().describe('The body of an async JavaScript function'),
    task_id: z.string().optional().describe('In place of code: wait for a script that is still running'),
    cancel: z.boolean().optional().describe('With task_id: stop it instead'),
  })
  .refine(
    ({ code, task_id }) => (code === undefined) !== (task_id === undefined),
    'Give either code or task_id',
  );

export const CODE_TOOLS = [
  {
    name: SEARCH_TOOL,
    description: `This server has many more tools than it lists. Finds those that fit, and returns their TypeScript signatures for ${RUN_TOOL}.`,
    inputSchema: jsonSchemaOf(SearchInput, { io: 'input' }),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  {
    name: RUN_TOOL,
    description: `Runs a script that calls the tools that ${SEARCH_TOOL} found. \`await tools[name](args)\` gives a tool's structured content, or else its text, and throws if the tool fails. Make many calls in one script, with Promise.all where they are independent, and \`return\` only what you need: you see nothing else but console.log. There is no network, import or timer, and nothing is kept between scripts.`,
    inputSchema: jsonSchemaOf(RunInput, { io: 'input' }),
  },
];

export function asSignatures({ tools, matches, of }: Found): JsonObject {
  const head = `// ${tools.length} of ${matches} matches, among ${of} tools`;
  return { content: [{ type: 'text', text: [head, ...tools.map(signatureOf)].join('\n\n') }] };
}
