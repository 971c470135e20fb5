import { isJsonObject } from '@berth/exact-json';
import type { JsonObject } from '@berth/mcp/runtime';
import { isRefusal, METHOD_NOT_FOUND } from './failures.ts';
import { type Definition, repairDefinition } from './repairs.ts';

/** The client may run in a worker, so no server may fill its memory. Even an empty page counts. */
const [MOST_LIST_CHARACTERS, PAGE_CHARACTERS] = [32 * 1024 * 1024, 4096];
/** Pages in a row that bring nothing new. A server that filters each page may give many empty ones. */
const [MOST_EMPTY_PAGES, MOST_REPEATED_PAGES] = [100, 3];

export const LISTS = {
  'tools/list': { key: 'tools', id: 'name', capability: 'tools' },
  'prompts/list': { key: 'prompts', id: 'name', capability: 'prompts' },
  'resources/list': { key: 'resources', id: 'uri', capability: 'resources' },
  'resources/templates/list': { key: 'resourceTemplates', id: 'uriTemplate', capability: 'resources' },
};
export type ListMethod = keyof typeof LISTS;

/**
 * Each item of a list, once. Cursors prove little: they may go round in a circle, be new for the same page,
 * or stay the same for new pages. So the list ends when its pages stop bringing anything.
 */
export async function readList(
  method: ListMethod,
  request: (params: JsonObject) => Promise<JsonObject>,
): Promise<Definition[]> {
  const { key, id } = LISTS[method];
  const found = new Map<unknown, Definition>();
  const cursors = new Set<unknown>();
  let [characters, empty, repeated] = [0, 0, 0];
  for (let cursor: unknown; ;) {
    const page = await request(cursor === undefined ? {} : { cursor }).catch((error: unknown): JsonObject => {
      // Servers often declare a capability and leave some of its lists out. An empty cursor mostly means the end.
      if (isRefusal(error) && (cursor === '' || error.code === METHOD_NOT_FOUND)) return {};
      throw error;
    });
    characters += JSON.stringify(page).length + PAGE_CHARACTERS;
    if (characters > MOST_LIST_CHARACTERS) throw new Error(`The server's ${method} does not end.`);
    const items = Array.isArray(page[key]) ? page[key].filter(isJsonObject) : [];
    const before = found.size;
    for (const item of items)
      if (!found.has(item[id])) found.set(item[id], repairDefinition(item, key === 'tools'));
    if (found.size > before) [empty, repeated] = [0, 0];
    else if (items.length > 0) repeated++;
    else empty++;

    cursor = page.nextCursor ?? undefined;
    const isStuck = empty + repeated > 0 && cursors.has(cursor);
    if (cursor === undefined || isStuck || empty >= MOST_EMPTY_PAGES || repeated >= MOST_REPEATED_PAGES)
      return [...found.values()];
    cursors.add(cursor);
  }
}
