import { splitPackageSpec } from '@berth/server-model';
import { CannotHost, type Launch, type Package } from '../entry.ts';
import { type Command, type Flags, leadingFlags, ownCode } from './flags.ts';
import { mcpRemoteLaunch } from './mcp-remote.ts';

const NPM_VALUED = /^(-[pc]|--(package|call|registry|cache|prefix|userconfig|loglevel|node-options))$/;
const UV_VALUED =
  /^(-[picfw]|--(from|spec|with.*|python.*|pip-args|index.*|.*-index.*|find-links|directory|project|env-file|cache-dir|prerelease|constraints?|overrides?|exclude-newer|.*-package|link-mode|resolution|color|config-file))$/;
const USUAL_REGISTRY = /^https:\/\/(registry\.npmjs\.org|pypi\.org)(\/|$)/;

function packageOf(type: Package['type'], spec: string | undefined): Package {
  if (!spec) throw new CannotHost('Its command names no package.');
  if (/^([./~\\]|[a-z]:[/\\]|file:|\$|%)|\.(py|whl|tgz)$/i.test(spec)) throw ownCode();
  const { name = '', version } = splitPackageSpec(`${type}:${spec.replace(/^npm:/, '')}`) ?? {};
  if (!/^(@[\w.-]+\/)?[\w.-]+(\[[\w.,-]+\])?$/.test(name.trim()) || /[:/]/.test(version ?? ''))
    throw new CannotHost('It installs from a repository or a URL. Clone that, and run `berth deploy` there.');
  return { type, name: name.trim(), version: version === 'latest' ? undefined : version };
}

/** The same name in another registry may be somebody else's package. */
function checkRegistry(flags: Flags, ...names: string[]): void {
  if (flags.all(...names).some((url) => !USUAL_REGISTRY.test(url)))
    throw new CannotHost(
      "It installs from a registry of its own, and Berth uses the operator's. If that has the same package, take the flag out.",
    );
}

export function npmLaunch({ words, env, envFiles }: Command): Launch {
  const flags = leadingFlags(words, (flag) => NPM_VALUED.test(flag));
  checkRegistry(flags, '--registry');
  const [first, ...rest] = flags.rest;
  const args = rest[0] === '--' ? rest.slice(1) : rest;
  const named = flags.all('-p', '--package').map((spec) => packageOf('npm', spec));
  const source =
    named.find(({ name }) => name.endsWith(first ?? '')) ?? named.at(-1) ?? packageOf('npm', first);
  if (source.name === 'mcp-remote') return mcpRemoteLaunch(args, env);
  if (/^(tsx|ts-node|node|bun|deno)$/.test(first ?? '')) throw ownCode();
  return { package: { ...source, bin: named.length > 0 ? first : undefined }, args, env, envFiles };
}

/** `sourceFlags` name the package, where it is not the program's name. */
export function pypiLaunch({ words, env, envFiles }: Command, sourceFlags: string[]): Launch {
  const flags = leadingFlags(words, (flag) => UV_VALUED.test(flag));
  checkRegistry(flags, '-i', '--index', '--index-url', '--default-index', '--extra-index-url');
  const [first = '', ...args] = flags.rest;
  const isLocal = flags.all('--directory', '--project', '--with-editable', '--with-requirements').length > 0;
  if (isLocal || /^python[\d.]*$|\.py$|[/\\]/.test(first.replace(/^\S+:\/\/.*/, ''))) throw ownCode();
  const named = flags.all(...sourceFlags).map((spec) => packageOf('pypi', spec));
  const source = named.find(({ name }) => name === first) ?? named[0] ?? packageOf('pypi', first);
  const hasMore = flags.all('--with', '-w').length > (sourceFlags.includes('--with') ? 1 : 0);
  return {
    package: { ...source, bin: named.length > 0 && first !== source.name ? first : undefined },
    args,
    env,
    envFiles: [...envFiles, ...flags.all('--env-file')],
    notes: hasMore ? ['The packages after --with are not installed, only its own dependencies.'] : [],
  };
}
