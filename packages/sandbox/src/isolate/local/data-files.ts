import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { glob } from 'tinyglobby';
import { isEnvFile, readText, uploadPath } from './project.ts';

const DATA = '**/*.{json,md,txt,html,css,csv,tsv,yaml,yml,toml,xml,svg,sql,graphql}';
const TOOLING = [
  '**/node_modules',
  '**/*-lock.{json,yaml}',
  '**/npm-shrinkwrap.json',
  '**/tsconfig*.json',
  'berth.json',
];

/** The text files that a server may read at run time. Hidden and git-ignored files are left out, because they often hold keys. */
export async function projectData(root: string): Promise<string[]> {
  const gitignore = join(root, '.gitignore');
  const ignored = ignore().add(existsSync(gitignore) ? await readText(gitignore) : '');
  const paths = await glob(DATA, {
    cwd: root,
    ignore: TOOLING,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
  });
  return paths.filter((path) => !ignored.ignores(path) && !isEnvFile(path)).map((path) => join(root, path));
}

/** The package.json of the dependency that a file belongs to, if it belongs to one. */
export function manifestBeside(root: string, file: string): string[] {
  if (!uploadPath(root, file).startsWith('node_modules/')) return [];
  const directory = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];
  const manifest = directory && join(directory, 'package.json');
  return manifest && existsSync(manifest) ? [manifest] : [];
}
