/** Recognises a server that is not JavaScript, or that asks to be a process. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { toSlug } from '@berth/ui-shared/slug';
import { readTextFile } from '../text-file.ts';
import type { BerthJson } from './berth-json.ts';
import { conventionalEntry, isFile, onlySourceFile } from './entry.ts';
import { checkedEntry, nameOf, readConfig, rootOf } from './local-project.ts';
import { projectFiles } from './project-files.ts';

const PYTHON_PROJECT = ['pyproject.toml', 'requirements.txt'];
const PLAIN_NAMES = /^(server|main|app|__main__)$/;

export interface ProcessProject {
  root: string;
  /** Left out, the platform finds what to start. */
  entry: string | undefined;
  name: string;
  config: BerthJson;
  /** Relative to the root. Undefined for all of the project's. */
  only?: string[];
}

const isJavaScript = (path: string) => /\.[cm]?[jt]sx?$/.test(path);
const isProgram = (path: string) =>
  ['\x7fELF', '#!'].some((start) => readFileSync(path).toString('latin1', 0, 4).startsWith(start));
const isOtherLanguage = (path: string) => !isJavaScript(path) && (path.endsWith('.py') || isProgram(path));
const hasAny = (folder: string, names: string[]) => names.some((name) => existsSync(join(folder, name)));

export const asksForProcess = ({ runtime, command, config_files }: BerthJson) =>
  runtime === 'process' || Boolean(command ?? config_files);

/** A script, and the modules beside it that it imports. */
function withImports(folder: string, file: string, found = new Set<string>()): string[] {
  found.add(file);
  for (const [, name] of (readTextFile(join(folder, file)) ?? '').matchAll(/^\s*(?:from|import)\s+(\w+)/gm))
    if (!found.has(`${name}.py`) && isFile(join(folder, `${name}.py`)))
      withImports(folder, `${name}.py`, found);
  return [...found];
}

/** A file that is in no project may lie among strangers, such as in Downloads, so they are not sent along. */
function fromFile(path: string, withFlags: (config: BerthJson) => BerthJson): ProcessProject {
  const folder = dirname(path);
  const above = [dirname(folder), dirname(dirname(folder))].find((each) => hasAny(each, ['pyproject.toml']));
  const root = hasAny(folder, ['berth.json', ...PYTHON_PROJECT])
    ? folder
    : path.endsWith('.py')
      ? above
      : undefined;
  const { name } = parse(path);
  const project = {
    name: PLAIN_NAMES.test(name) ? nameOf(root ?? folder) : toSlug(name),
    config: withFlags(readConfig(root ?? folder)),
  };
  if (root) return { ...project, root, entry: relative(root, path) };
  const entry = basename(path);
  return {
    ...project,
    root: folder,
    entry,
    only: entry.endsWith('.py') ? withImports(folder, entry) : [entry],
  };
}

/** Undefined for JavaScript that leaves the choice of runtime open, or asks for an isolate. */
export function openProcessProject(
  path: string,
  entryFlag: string | undefined,
  withFlags: (config: BerthJson) => BerthJson,
): ProcessProject | undefined {
  const target = resolve(path);
  if (isFile(target) && isOtherLanguage(target)) return fromFile(target, withFlags);
  const root = rootOf(path);
  const config = withFlags(readConfig(root));
  if (isFile(target)) return undefined;
  const named = entryFlag ?? config.entry;
  const entry =
    named === undefined
      ? undefined
      : checkedEntry(root, named, entryFlag ? '--entry' : '"entry" in berth.json');
  const hasPython = hasAny(root, PYTHON_PROJECT) || readdirSync(root).some((name) => name.endsWith('.py'));
  const hasJavaScript =
    conventionalEntry(root) ?? (hasAny(root, PYTHON_PROJECT) ? undefined : onlySourceFile(root));
  const needsProcess = entry ? isOtherLanguage(join(root, entry)) : hasPython && !hasJavaScript;
  return needsProcess || asksForProcess(config) ? { root, entry, name: nameOf(root), config } : undefined;
}

/** The project's files, and those that it starts even if git ignores them, as it does a compiled program. */
export function filesOf({ root, entry, config, only }: ProcessProject): string[] {
  const started = [...(entry ? [entry] : []), ...(config.command ?? []).slice(0, 2)]
    .map((part) => relative(root, resolve(root, part)))
    .filter((part) => !part.startsWith('.') && isFile(join(root, part)));
  return [...new Set([...(only ?? projectFiles(root)), ...started])];
}
