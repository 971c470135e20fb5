import { checkInput, PackageSource } from '@berth/contracts';
import { openRuntimeDir } from '@berth/node/runtime-dir';
import { splitPackageSpec } from '@berth/server-model';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { parseBerthJson } from '../project/berth-json.ts';
import { unscoped } from '../project/package-json.ts';
import { installPackage } from './npm-package.ts';
import { buildRelease, type Release, releaseNamed } from './release.ts';
import { type ServerOptions, settingsWithoutCode, withFlags } from './settings.ts';

export interface PackageOptions {
  bin?: string;
  registrySecret?: string;
}

/** Undefined unless `path` starts with `npm:`, `pypi:` or `oci:`. */
export function parsePackage(path: string): PackageSource | undefined {
  const spec = splitPackageSpec(path);
  if (!spec) return undefined;
  const { data, error } = checkInput(PackageSource, spec);
  if (data) return data;
  const problems = error.issues.map(({ path: [field], message }) => `The ${String(field)} ${message}.`);
  throw new CliError(
    `After ${spec.type}: comes the name of a package, with a version if you like. ${problems.join(' ')}`,
  );
}

const slugOf = ({ type, name }: PackageSource) =>
  toSlug(
    type === 'oci' ? name.replace(/^.*\//, '').replace(/[:@].*/, '') : unscoped(name.replace(/\[.*/, '')),
  );

/** Installed and bundled on this machine. It is someone else's code, so it too gets only the secrets that are named. */
async function asIsolate(source: PackageSource, options: ServerOptions & PackageOptions): Promise<Release> {
  await using scratch = await openRuntimeDir();
  const project = await installPackage(source, scratch.path, options.bin ?? options.entry);
  return (await buildRelease({ ...project, config: { env: {}, ...withFlags(project.config, options) } }))
    .release;
}

/** Undefined unless `path` names a package or an image. The platform installs it. */
export async function packageRelease(
  path: string,
  options: ServerOptions & PackageOptions,
): Promise<Release | undefined> {
  const source = parsePackage(path);
  const { bin = options.entry, registrySecret, args, runtime } = options;
  if (!source) {
    if (options.bin ?? registrySecret)
      throw new CliError('--bin and --registry-secret are for npm:, pypi: and oci:.');
    return undefined;
  }
  if (runtime === 'isolate' && source.type !== 'npm')
    throw new CliError(`An isolate runs only JavaScript, so ${source.type}: needs a process.`);
  if (runtime === 'isolate') return await asIsolate(source, options);
  const { slug = slugOf(source), ...settings } = settingsWithoutCode(parseBerthJson(''), options);
  const credentials = registrySecret === undefined ? undefined : { secret: registrySecret };
  const release = releaseNamed(slug, { ...settings, package: { ...source, bin, args, credentials } });
  if (source.type !== 'npm' || runtime) return release;
  return {
    ...release,
    choice: { codes: ['runtime_unavailable'], asIsolate: () => asIsolate(source, options) },
  };
}
