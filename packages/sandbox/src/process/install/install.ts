import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { InstalledPackage, PackageSource, Source } from '@berth/contracts';
import type { BuildContext } from '../../runtime.ts';
import type { ProcessProgram } from '../program.ts';
import { fingerprintOf } from './fingerprint.ts';
import { installFolder } from './folder.ts';
import { installImage } from './image/image.ts';
import { installNpmPackage } from './npm.ts';
import { installPythonPackage } from './python.ts';
import { type Installed, installFailed, InstallJails, type InstallOptions } from './install-jails.ts';

const LONGEST_DESCRIPTION = 300;

const INSTALLERS: Record<
  PackageSource['type'],
  (installJails: InstallJails, source: PackageSource) => Promise<Installed>
> = {
  npm: installNpmPackage,
  pypi: installPythonPackage,
  oci: installImage,
};

interface InstallResult {
  program: ProcessProgram;
  installId: string;
  package: InstalledPackage | undefined;
  description: string | undefined;
  entry: string;
  warnings: string[];
}

/** Installs a package, an image or a folder, and has `context` keep the files. */
export async function install(
  options: InstallOptions,
  source: Source,
  context: BuildContext,
): Promise<InstallResult> {
  await using scratch = await options.jails.scratch();
  const installJails = new InstallJails(options, context, scratch.path);
  const { root } = installJails.files;
  await mkdir(root);
  const installed = await (source.package
    ? INSTALLERS[source.package.type](installJails, source.package)
    : installFolder(installJails, source));

  installJails.progress('Storing the installed files');
  const facts = await fingerprintOf(root).catch(({ code, path = '' }: NodeJS.ErrnoException) => {
    throw installFailed(
      `The install left a file that cannot be read (${code}): ${path.slice(root.length + 1, 300)}`,
    );
  });
  // The files must survive a power cut once the version is stored. Not `syncDiskOf`, which would block the
  // worker's calls.
  await promisify(execFile)('sync', ['--file-system', root]);
  const { id, path } = await context.keep(root, facts);
  const { recipe } = installed;
  const command = source.package && source.command ? source.command : recipe.command;
  return {
    program: { ...recipe, command, install: path, args: source.package?.args ?? source.args ?? [] },
    installId: id,
    package: installed.package && {
      ...installed.package,
      digest: installed.package.digest ?? `sha256:${facts.digest}`,
    },
    description: installed.description?.slice(0, LONGEST_DESCRIPTION),
    entry: source.entry ?? '',
    warnings: installed.warnings ?? [],
  };
}
