import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { print, printJson } from '../terminal/output.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { shownPath } from '../text-file.ts';
import { CLASS_TEMPLATES, type Kind, type Names, namesFor } from './class-templates.ts';
import { type Layout, readLayout, type ServerFile } from './layout.ts';
import { register } from './register.ts';

export interface MakeOptions {
  server?: string;
  json?: boolean;
}

interface Outcome {
  /** The file that was edited to register the class. */
  registered_in: string | null;
  /** What is left for the user to write. */
  to_add: { file: string; lines: string[] }[];
}

/** The server that was asked for, else the entry's own, else all that could be meant. */
function serversMeant({ servers, entry }: Layout, asked: string | undefined): ServerFile[] {
  if (asked === undefined) {
    const inEntry = servers.filter(({ path }) => path === entry);
    return inEntry.length > 0 ? inEntry : servers;
  }
  const wanted = namesFor('server', asked).className;
  const named = servers.filter(({ className }) => className === asked || className === wanted);
  if (named.length > 0) return named;
  const known = servers.map(({ className }) => className);
  const hint = suggestion(wanted, known);
  throw new CliError(`The project has no server class ${wanted}. ${hint}`.trim(), 'not_found');
}

async function addToServer(
  layout: Layout,
  servers: ServerFile[],
  kind: Kind,
  className: string,
  path: string,
) {
  const [only] = servers;
  if (only && servers.length === 1) {
    const bytes = await readFile(only.path);
    const importLine = layout.importLine(className, path, only.path);
    // Writing back a file in another encoding would damage it.
    const edited = isUtf8(bytes) && register(bytes.toString(), `${kind}s`, className, importLine);
    if (edited) {
      await writeFile(only.path, edited);
      return { registered_in: shownPath(only.path), to_add: [] };
    }
  }
  const files = new Set(servers.length > 0 ? servers.map((server) => server.path) : [layout.entry]);
  const to_add = [...files].map((file) => ({
    file: shownPath(file),
    lines: [
      layout.importLine(className, path, file),
      `protected override ${kind}s = [${className}]; // in the server's class, or add it to the list there`,
    ],
  }));
  return { registered_in: null, to_add };
}

/** Registering a server publishes it at the next deploy, so that line is the user's to write. */
async function exposeServer(layout: Layout, { className, kebab }: Names, path: string): Promise<Outcome> {
  const entry = await readFile(layout.entry, 'utf8').catch(() => '');
  const lines = [
    ...(/import\s*\{[^}]*\bMcp\b/.test(entry) ? [] : [`import { Mcp } from '${layout.kit}';`]),
    layout.importLine(className, path, layout.entry),
    `Mcp.web('/mcp/${toSlug(kebab)}', ${className});`,
  ];
  return { registered_in: null, to_add: [{ file: shownPath(layout.entry), lines }] };
}

export async function make(kind: Kind, name: string, options: MakeOptions): Promise<void> {
  const names = namesFor(kind, name);
  const layout = readLayout(process.cwd());
  const servers = serversMeant(layout, options.server);
  const path = layout.pathOf(kind, names);
  if (existsSync(path))
    throw new CliError(`${shownPath(path)} already exists. Nothing was changed.`, 'conflict');

  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, CLASS_TEMPLATES[kind](names, layout.kit), { flag: 'wx' });
  const outcome: Outcome =
    kind === 'server'
      ? await exposeServer(layout, names, path)
      : await addToServer(layout, servers, kind, names.className, path);

  if (options.json) return printJson({ file: shownPath(path), class: names.className, ...outcome });
  print(`Created ${shownPath(path)}`);
  if (outcome.registered_in) print(`Added ${names.className} to ${outcome.registered_in}`);
  for (const [index, { file, lines }] of outcome.to_add.entries()) {
    print(
      '',
      `${index === 0 ? 'To use it, add' : 'Or add'} this to ${file}:`,
      ...lines.map((line) => `  ${line}`),
    );
  }
  if (outcome.to_add.length > 1) print('', 'With --server <name>, this is done for you.');
}
