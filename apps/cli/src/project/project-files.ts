/** Chooses the files that a process server is made from. Hidden and git-ignored ones stay behind: that is where people keep their keys. */
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isEnvFile } from '@berth/sandbox/local';
import ignore from 'ignore';
import { CliError } from '../errors.ts';
import { readTextFile, shownPath } from '../text-file.ts';

/** The platform installs these itself. */
const INSTALLED = /^(node_modules|__pycache__|.*\.egg-info)$/;
/** Far above what a platform takes, and reached quickly in a folder such as the home. */
const MOST_FILES = 50_000;

type Rule = (path: string) => boolean;

function ruleOf(folder: string): Rule[] {
  const text = readTextFile(join(folder, '.gitignore'));
  if (text === undefined) return [];
  const patterns = ignore().add(text);
  return [(path) => patterns.ignores(relative(folder, path) + (path.endsWith('/') ? '/' : ''))];
}

/** Those of the folders between this one and the top of its repository. */
function rulesAbove(folder: string): Rule[] {
  const rules: Rule[] = [];
  for (let at = folder; !existsSync(join(at, '.git')); rules.push(...ruleOf(at))) {
    if (dirname(at) === at) return [];
    at = dirname(at);
  }
  // Someone who deploys an ignored folder means to.
  return rules.filter((ignores) => !ignores(`${folder}/`));
}

/** Paths relative to `root`. Links are not followed. */
export function projectFiles(root: string): string[] {
  const found: string[] = [];
  function walk(folder: string, inherited: Rule[]): void {
    const rules = [...inherited, ...ruleOf(folder)];
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (
        entry.name.startsWith('.') ||
        rules.some((ignores) => ignores(entry.isDirectory() ? `${path}/` : path))
      )
        continue;
      if (entry.isFile() && !isEnvFile(entry.name)) found.push(relative(root, path));
      else if (entry.isDirectory() && !INSTALLED.test(entry.name) && !existsSync(join(path, 'pyvenv.cfg')))
        walk(path, rules);
      if (found.length > MOST_FILES)
        throw new CliError(
          `${shownPath(root)} holds more than ${MOST_FILES} files. Deploy the server's own folder.`,
        );
    }
  }
  walk(root, rulesAbove(root));
  return found.filter((path) => path !== 'berth.json').sort();
}
