import type { JsonObject } from '@berth/contracts';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { ToolIndex } from './tool-index.ts';

export const SEARCH_TOOL = 'search_tools';
export const CALL_TOOL = 'call_tool';

export const SearchInput = z.object({
  query: z.string().max(500).describe('What you want to do, in a few keywords'),
  limit: z.int().min(1).max(25).default(5),
});
export const CallInput = z.object({ name: z.string(), arguments: z.looseObject({}).default({}) });

export const searchTools = (hasLongTools: boolean) => [
  {
    name: SEARCH_TOOL,
    description: `This server has many more tools than it lists. Finds those that fit, and returns their names and input schemas for ${CALL_TOOL}.`,
    inputSchema: jsonSchemaOf(SearchInput, { io: 'input' }),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  {
    name: CALL_TOOL,
    description: `Calls a tool that ${SEARCH_TOOL} found.${hasLongTools ? ' If a result says to call a tool that waits for a task, call that through this one too.' : ''}`,
    inputSchema: jsonSchemaOf(CallInput, { io: 'input' }),
  },
];

const indexes = new WeakMap<LiveServer, ToolIndex>();

export interface Found {
  tools: JsonObject[];
  matches: number;
  of: number;
}

export async function findTools(
  server: LiveServer,
  tools: JsonObject[],
  { query, limit }: z.infer<typeof SearchInput>,
): Promise<Found> {
  const index = indexes.get(server) ?? new ToolIndex();
  indexes.set(server, index);
  const found = await index.search(tools, query);
  return { tools: found.slice(0, limit), matches: found.length, of: tools.length };
}

export function asSchemas(found: Found): JsonObject {
  const tools = found.tools.map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema,
    annotations,
  }));
  const structuredContent = { ...found, tools };
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
}
