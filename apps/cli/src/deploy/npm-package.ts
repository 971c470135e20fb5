import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { PackageSource } from '@berth/contracts';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { parseBerthJson } from '../project/berth-json.ts';
import { publishedEntry } from '../project/entry.ts';
import { checkedEntry, type LocalProject } from '../project/local-project.ts';
import { readPackageJson, unscoped } from '../project/package-json.ts';

const INSTALL = [
  'install',
  '--ignore-scripts',
  '--no-audit',
  '--no-fund',
  '--no-bin-links',
  '--loglevel=error',
];

function installFailure(spec: string, error: NodeJS.ErrnoException & { stderr?: string }): CliError {
  if (error.code === 'ENOENT')
    return new CliError('Deploying a package needs npm, which is not on the PATH.');
  const said = (error.stderr ?? '')
    .split('\n')
    .map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim())
    .filter((line) => line && !line.startsWith('A complete log'));
  return new CliError([`npm could not install ${spec}:`, ...said.slice(0, 6)].join('\n  '), 'install_failed');
}

/** Installs the package in an empty folder, running none of its code. */
export async function installPackage(
  { name, version: range = 'latest' }: PackageSource,
  folder: string,
  entryFlag?: string,
): Promise<LocalProject> {
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ private: true, dependencies: { [name]: range } }),
  );
  await promisify(execFile)('npm', [...INSTALL, '--prefix', folder], { cwd: folder }).catch(
    (error: Error) => {
      throw installFailure(name, error);
    },
  );

  const root = join(folder, 'node_modules', name);
  const { bin } = readPackageJson(root);
  const asked = (entryFlag && typeof bin === 'object' && bin[entryFlag]) || entryFlag;
  const entry = asked === undefined ? publishedEntry(root) : checkedEntry(root, asked, '--entry');
  if (entry === undefined) {
    throw new CliError(`${name} has no bin or main to start from. Name one of its files with --entry.`);
  }
  // A berth.json inside the package is not read: its author does not choose who may call the server.
  return { root, entry, name: toSlug(unscoped(name)), config: parseBerthJson('') };
}
