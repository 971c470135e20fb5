import { isJsonObject, type JsonObject } from '@berth/contracts';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { digestOf } from '../../core/digest.ts';

const INDEXED_CHARACTERS = 2000;
/** Callers can see different tools. The index is rebuilt when it has this many more than a search needs. */
const MOST_SPARE = 2000;

/** Writing systems that put no spaces between words, or that attach endings to them. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** The dictionary may cut a word differently in a query and in a sentence. Pairs of characters match either way. */
function wordsOfRun(run: string): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  return [...Array.from(segmenter.segment(run), ({ segment }) => segment), ...pairs];
}

/** `listOpenOrders` and "list open orders" give the same words. "GitHub" is also kept whole. */
function wordsIn(given: string): string[] {
  const text = given.normalize('NFKC');
  const spaced = text.replace(UNSPACED, ' ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const withParts = spaced.flatMap((word) => [
    ...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u)]),
  ]);
  return [...withParts, ...(text.match(UNSPACED) ?? []).flatMap(wordsOfRun)];
}

const withoutAccents = (word: string) =>
  word
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();

const newIndex = () =>
  new MiniSearch<Entry>({
    fields: ['name', 'prose', 'parameters'],
    tokenize: wordsIn,
    processTerm: (word) => stemmer(withoutAccents(word.toLowerCase())),
    searchOptions: {
      boost: { name: 3, parameters: 0.3 },
      prefix: (word) => word.length > 3 || word.charCodeAt(0) > 0x2e80,
    },
  });

interface Entry {
  id: string;
  name: string;
  prose: string;
  parameters: string;
}

const entries = new WeakMap<JsonObject, Entry>();

function entryOf(tool: JsonObject): Entry {
  let entry = entries.get(tool);
  if (entry) return entry;
  const { inputSchema, annotations } = tool;
  const texts = [tool.title, isJsonObject(annotations) && annotations.title, tool.description];
  const properties =
    isJsonObject(inputSchema) && isJsonObject(inputSchema.properties) ? inputSchema.properties : {};
  const fields = {
    name: String(tool.name),
    prose: texts
      .filter((text) => typeof text === 'string')
      .join(' ')
      .slice(0, INDEXED_CHARACTERS),
    parameters: Object.keys(properties).join(' ').slice(0, INDEXED_CHARACTERS),
  };
  entries.set(tool, (entry = { id: digestOf(fields), ...fields }));
  return entry;
}

/** The search index of one composed server. A search finds only among the tools that it is given. */
export class ToolIndex {
  #index = newIndex();
  #added = new Set<string>();
  #adding: Promise<unknown> = Promise.resolve();

  async search(tools: JsonObject[], query: string): Promise<JsonObject[]> {
    if (wordsIn(query).length === 0) return tools;
    const byId = new Map(tools.map((tool) => [entryOf(tool).id, tool]));
    const index = await this.#including([...byId.values()].map(entryOf));
    const filter = ({ id }: { id: string }) => byId.has(id);
    const exact = index.search(query, { filter });
    const results =
      exact.length > 0 ? exact : index.search(query, { filter, fuzzy: (word) => word.length > 4 && 0.25 });
    const named = tools.filter(({ name }) => name === query.trim());
    return [...new Set([...named, ...results.map(({ id }) => byId.get(id as string) as JsonObject)])];
  }

  async #including(needed: Entry[]): Promise<MiniSearch<Entry>> {
    if (this.#added.size > needed.length + MOST_SPARE) [this.#index, this.#added] = [newIndex(), new Set()];
    const index = this.#index;
    const missing = needed.filter(({ id }) => !this.#added.has(id));
    for (const { id } of missing) this.#added.add(id);
    // In chunks, so that indexing thousands of tools does not block other requests.
    if (missing.length > 0)
      this.#adding = this.#adding.then(() => index.addAllAsync(missing, { chunkSize: 50 }));
    await this.#adding;
    return index;
  }
}
