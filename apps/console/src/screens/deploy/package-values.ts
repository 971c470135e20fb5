/** Between the package form's fields and a deploy. */
import type { ServerDetail, VersionSource } from '@berth/contracts';
import { splitPackageSpec } from '@berth/server-model';
import { secretLines, sourceNamed } from '../../parts/servers/packages.ts';
import { slugFrom } from './folder.ts';
import type { ServerUpload } from './upload.ts';

export type LivePackage = ServerDetail & Pick<VersionSource, 'vars'>;

const varLine = ([name, value]: [string, string]) => `${name}=${value.replace(/\r?\n|\r/g, '\\n')}`;

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');

function split(line: string): [string, string | undefined] {
  const at = line.indexOf('=');
  return at < 0 ? [line.trim(), undefined] : [line.slice(0, at).trim(), line.slice(at + 1)];
}

export type PackageValues = ReturnType<typeof valuesOf>;

/** The form's fields. `args` and `vars` hold one a line, the latter as `NAME=value`. */
export function valuesOf(live: LivePackage | undefined) {
  const source = live?.settings.package;
  return {
    type: source?.type ?? 'npm',
    name: source?.name ?? '',
    // What was installed, so that changing a setting does not also upgrade it. An image's name may hold its tag.
    version: (source?.type === 'oci' ? source.version : live?.package?.version) ?? '',
    bin: source?.bin ?? '',
    credentials: source?.credentials?.secret ?? '',
    slug: live?.slug ?? '',
    args: source?.args?.join('\n') ?? '',
    env: secretLines(live?.settings.env),
    vars: Object.entries(live?.vars ?? {})
      .map(varLine)
      .join('\n'),
    state: live?.state ?? 'per_caller',
  };
}

/** The name may be pasted as a README has it: `npx -y name@1.2`, `uvx name` or `npm:name`. */
export function withPastedName(values: PackageValues): PackageValues {
  const text = values.name
    .trim()
    .replace(/^npx\s+((-y|--yes)\s+)?/, 'npm:')
    .replace(/^uvx\s+/, 'pypi:');
  const spec = splitPackageSpec(text) ?? splitPackageSpec(`${values.type}:${text}`);
  return { ...values, ...spec, version: spec?.version ?? values.version };
}

/** `@playwright/mcp` gives `playwright`, and `registry.example/team/server:1.2` gives `team`. */
export function slugOf({ slug, name }: Pick<PackageValues, 'slug' | 'name'>): string {
  if (slug.trim() || !name.trim()) return slug.trim();
  const parts = name
    .trim()
    .replace(/(?!^)@.*|\[.*|:[^/]*$/g, '')
    .split('/');
  return slugFrom(parts.findLast((part) => !/^(mcp|server|mcp-server)$/.test(part)) ?? name);
}

export function varsProblem(text: string): string | undefined {
  const bare = linesOf(text).flatMap((line) => (line.includes('=') ? [] : line.trim()));
  return bare.length > 0 ? `Write NAME=value for ${bare.join(', ')}, or remove the line.` : undefined;
}

/** Every setting of `live` that the form lacks is kept. */
export function deployOf(values: PackageValues, live: LivePackage | undefined): ServerUpload {
  const { type, name, version, bin, credentials, args, env, vars, state } = values;
  const before = valuesOf(live);
  const optional = (text: string) => text.trim() || undefined;
  const secret = type === 'oci' ? optional(credentials) : undefined;
  return {
    ...live?.settings,
    openapi: undefined,
    slug: slugOf(values),
    package: {
      type,
      name,
      version: optional(version),
      bin: optional(bin),
      // Lines cannot show an argument that is empty or has a line break.
      args: args === before.args ? live?.settings.package?.args : linesOf(args),
      credentials: secret === undefined ? undefined : { secret },
    },
    env: Object.fromEntries(
      env.map(split).map(([variable, named = variable]) => [variable, sourceNamed(named.trim())]),
    ),
    vars: Object.fromEntries(
      linesOf(vars)
        // A line cannot show a value's line breaks, so one that was left alone keeps the value that it stands for.
        .map((line) => Object.entries(live?.vars ?? {}).find((each) => varLine(each) === line) ?? split(line))
        .map(([variable, value = '']) => [variable, value]),
    ),
    state,
  };
}
