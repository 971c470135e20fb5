/** A composed server's two tools in the mode `search`. */
import type { JsonObject } from '@berth/contracts';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';

export const SEARCH_TOOL = 'search_tools';
export const CALL_TOOL = 'call_tool';

const NAME_WEIGHT = 3;
const INDEXED_CHARACTERS = 2000;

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

/** `listOpenOrders` and "Lists open orders" have the same ones. */
function wordsIn(text: string): Set<string> {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.map((word) => word.replace(/(?<=...)(ies|ing|e?s|ed?|y)$/, '')));
}

const indexed = new WeakMap<JsonObject, Map<string, number>>();

function weightsOf(tool: JsonObject): Map<string, number> {
  let weights = indexed.get(tool);
  if (!weights) {
    const prose = [tool.title, tool.description].filter((text) => typeof text === 'string').join(' ');
    weights = new Map([
      ...Array.from(wordsIn(prose.slice(0, INDEXED_CHARACTERS)), (word) => [word, 1] as const),
      ...Array.from(wordsIn(String(tool.name)), (word) => [word, NAME_WEIGHT] as const),
    ]);
    indexed.set(tool, weights);
  }
  return weights;
}

/** The best first. A word counts for more the fewer tools have it. Each caller sees other tools, so there is no index. */
export function findTools(tools: JsonObject[], { query, limit }: z.infer<typeof SearchInput>): JsonObject {
  const words = [...wordsIn(query)];
  const ranked = tools.map((tool) => ({ tool, weights: weightsOf(tool), score: words.length === 0 ? 1 : 0 }));
  for (const word of words) {
    const having = ranked.filter(({ weights }) => weights.has(word));
    for (const each of having)
      each.score += (each.weights.get(word) ?? 0) * Math.log(1 + tools.length / having.length);
  }
  for (const each of ranked) if (each.tool.name === query.trim()) each.score = Number.MAX_VALUE;
  const found = ranked
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.weights.size - b.weights.size);
  const shown = found.slice(0, limit).map(({ tool: { name, description, inputSchema, annotations } }) => ({
    name,
    description,
    inputSchema,
    annotations,
  }));
  const structuredContent = { tools: shown, matches: found.length, of: tools.length };
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
}
