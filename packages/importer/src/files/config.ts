import { isJsonObject, listOf, objectOf } from '@berth/exact-json';
import { type Entry, type Input, UnreadableFile, variableOf } from '../entry.ts';
import { clientEntry, isClientEntry } from './client-entry.ts';
import { parseDocument, type Syntax } from './document.ts';
import { type Fields, textOf, textsOf } from './fields.ts';
import { entryOfServerJson, isServerJson } from './server-json.ts';

/** Where clients keep their servers. The first that has any is the file's. */
const ROOTS = [
  'mcpServers',
  'servers',
  'mcp.servers',
  'mcp_servers',
  'context_servers',
  'extensions',
  'customizations.vscode.mcp.servers',
  'mcp',
] as const;
export type Root = (typeof ROOTS)[number];

/** What it takes to write an entry that the file's own client reads. */
export interface Dialect {
  syntax: Syntax;
  root: Root;
  isList: boolean;
  /** The entries as they were written, whose fields tell clients with one root apart. */
  written: Fields[];
}

export interface Config {
  entries: Entry[];
  dialect: Dialect;
}

/** VS Code's settings may also have the whole path as one key. */
const at = (fields: Fields, path: string) =>
  fields[path] ?? path.split('.').reduce<unknown>((value, key) => objectOf(value)[key], fields);

function inputsBeside(file: Fields, root: Root): Map<string, Input> {
  const declared = listOf(at(file, root.replace(/[^.]*$/, 'inputs'))).map(objectOf);
  return new Map(
    declared.map(({ id, description, password, default: fallback, options }) => [
      String(id),
      {
        name: `INPUT_${variableOf(String(id))}`,
        description: textOf(description),
        fallback: textOf(fallback) || undefined,
        choices: options
          ? listOf(options).flatMap((each) => textOf(objectOf(each).value ?? each) ?? [])
          : undefined,
        isSecret: password === true,
        isPersonal: true,
      },
    ]),
  );
}

function namedIn(servers: unknown): [string, unknown][] {
  const named: [string, unknown][] = Array.isArray(servers)
    ? servers.map((each, index) => [textOf(objectOf(each).name) ?? `server-${index + 1}`, each])
    : Object.entries(objectOf(servers));
  return named.some(([, each]) => isClientEntry(each)) ? named : [];
}

/** Claude Code keeps a section for each folder, which can turn servers off. */
function entriesOfSections(file: Fields): Entry[] {
  return Object.entries(objectOf(file.projects)).flatMap(([section, given]) => {
    const { mcpServers, disabledMcpServers } = objectOf(given);
    return namedIn(mcpServers).map(([name, fields]) => ({
      ...clientEntry(name, fields, new Map(), textsOf(disabledMcpServers).includes(name)),
      section,
    }));
  });
}

/** Reads any client's configuration, a part of one, or the Registry's `server.json`. Throws `UnreadableFile`. */
export function readConfig(text: string): Config {
  const { syntax, root: document } = parseDocument(text);
  const file = objectOf(document);
  const usual: Dialect = { syntax: 'json', root: 'mcpServers', isList: false, written: [] };

  // The Registry's API puts each under `server`.
  const published = [document, ...listOf(document), ...listOf(file.servers)]
    .map((each) => objectOf(each).server ?? each)
    .filter(isServerJson);
  if (published.length > 0)
    return { entries: published.map((server) => entryOfServerJson(server)), dialect: usual };

  const excluded = textsOf(at(file, 'mcp.excluded'));
  const read = (servers: unknown, root: Root): Config => {
    const named = namedIn(servers);
    const inputs = inputsBeside(file, root);
    return {
      entries: named.map(([name, fields]) => clientEntry(name, fields, inputs, excluded.includes(name))),
      dialect: {
        syntax,
        root,
        isList: Array.isArray(servers),
        written: named.map(([, fields]) => fields).filter(isJsonObject),
      },
    };
  };
  const found = ROOTS.map((root) => read(at(file, root), root)).filter(({ entries }) => entries.length > 0);
  const entries = [...found.flatMap((config) => config.entries), ...entriesOfSections(file)];
  if (entries.length > 0) return { entries, dialect: found[0]?.dialect ?? usual };

  if (ROOTS.some((root) => at(file, root) !== undefined)) throw new UnreadableFile('It lists no servers.');
  const bare = read(isClientEntry(file) ? { [textOf(file.name) ?? '']: file } : document, 'mcpServers');
  if (bare.entries.length > 0) return bare;
  throw new UnreadableFile(
    "It is neither a client's configuration, with `mcpServers`, `servers` or `mcp_servers`, nor a server.json.",
  );
}
