import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { invalid, type Source } from '@berth/contracts';
import { checkedFiles, cleanPath, quote } from '../../upload-checks.ts';
import { APP, HOME } from '../program.ts';
import { installNodeProject } from './npm.ts';
import { installPythonProject } from './python.ts';
import type { Installed, InstallJails } from './install-jails.ts';

/** A script that was saved on Windows would name an interpreter that ends in a carriage return. */
const asRunnable = (text: string) =>
  /^\uFEFF?#!/.test(text) ? text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : text;

async function writeAll(root: string, files: Map<string, string | Buffer>): Promise<void> {
  for (const [path, given] of files) {
    const content = typeof given === 'string' ? asRunnable(given) : given;
    const mode = typeof content !== 'string' || content.startsWith('#!') ? 0o755 : 0o644;
    await mkdir(dirname(join(root, path)), { recursive: true })
      .then(() => writeFile(join(root, path), content, { mode }))
      .catch((error: NodeJS.ErrnoException) => {
        if (!['EEXIST', 'EISDIR', 'ENOTDIR', 'ENAMETOOLONG'].includes(error.code ?? '')) throw error;
        throw invalid(
          `files: ${quote(path)} cannot be made. Its name is too long, or is both a file and a folder.`,
        );
      });
  }
}

/** Decided by the entry or the command, and otherwise by the files. */
function languageOf(paths: string[], { entry, command = [] }: Source): 'node' | 'python' | undefined {
  const started = entry ? [entry] : command;
  const isPython = (part: string) => /^(python[\d.]*|uvicorn|fastmcp|mcp)$|\.py$/.test(part);
  const isNode = (part: string) => /^(node|npm|npx)$|\.[cm]?[jt]sx?$/.test(part);
  if (started.some(isPython)) return 'python';
  if (started.some(isNode)) return 'node';
  if (['pyproject.toml', 'requirements.txt'].some((name) => paths.includes(name))) return 'python';
  if (paths.includes('package.json')) return 'node';
  if (started.length > 0) return undefined;
  return paths.some(isPython) ? 'python' : paths.some(isNode) ? 'node' : undefined;
}

/** The top-level data files and folders that code or an argument names, as in `open("data/cities.csv")`. */
function namedByCode(paths: string[], texts: Record<string, string>, args: string[]): string[] {
  const isCode = (path: string) => /\.([cm]?[jt]sx?|py|sh)$/.test(path);
  const code = Object.entries(texts).flatMap(([path, text]) => (isCode(path) ? text : []));
  const named = new Set(
    [...code, ...args.map((arg) => `"${arg}"`)].flatMap((text) =>
      [...text.matchAll(/["'`=](?:\.\/)?([\w][\w .-]{0,100})(?=["'`/])/g)].map(([, name]) => name),
    ),
  );
  const tops = paths.filter((path) => !isCode(path)).map((path) => path.replace(/\/.*/s, ''));
  return [...new Set(tops)].filter((name) => named.has(name));
}

export async function installFolder(installJails: InstallJails, source: Source): Promise<Installed> {
  const binaries = Object.entries(source.binary_files ?? {}).map(([path, text]): [string, Buffer] => [
    path,
    Buffer.from(text, 'base64'),
  ]);
  const files = checkedFiles<string | Buffer>(
    [...Object.entries(source.files), ...binaries],
    installJails.options.limits,
  );
  const entry = source.entry === undefined ? undefined : cleanPath(source.entry);
  if (entry !== undefined && !files.has(entry))
    throw invalid(`entry: ${quote(entry)} is not among the uploaded files.`);
  await writeAll(installJails.files.root, files);

  const language = languageOf([...files.keys()], source);
  const texts = Object.fromEntries(
    [...files].filter((file): file is [string, string] => typeof file[1] === 'string'),
  );
  const command =
    source.command ?? (language === undefined && entry !== undefined ? [`./${entry}`] : undefined);
  if (!language && !command)
    throw invalid(
      'command: is needed, because these files are neither a Node nor a Python project. Name the program, as in ["./server"].',
    );
  const installed: Installed = language
    ? await (language === 'node' ? installNodeProject : installPythonProject)(installJails, {
        ...source,
        files: texts,
        entry,
      })
    : { recipe: { isImage: false, command: command ?? [], cwd: HOME, env: {}, ownFolders: [APP] } };

  // The program starts in `HOME`, so paths relative to the uploaded folder are made absolute.
  const inFolder = async (part: string) =>
    !/^[/-]/.test(part) && (await installJails.files.isFile(part)) ? posix.join(APP, part) : part;
  installed.recipe.command = await Promise.all(installed.recipe.command.map(inFolder));
  installed.recipe.besideHome = namedByCode([...files.keys()], texts, source.args ?? []);
  return installed;
}
