/** The MCP Registry's `server.json`. Its earlier schemas had the same fields in snake_case. */
import { isJsonObject, listOf, objectOf } from '@berth/exact-json';
import { CannotHost, type Entry, type Input, type Launch, type Package, variableOf } from '../entry.ts';
import { isLocalAddress, isLocalPath } from '../local-things.ts';
import { type Fields, textOf, textsOf } from './fields.ts';

const TYPES: Partial<Record<string, Package['type']>> = {
  npm: 'npm',
  pypi: 'pypi',
  oci: 'oci',
  docker: 'oci',
};

const camelCased = (given: unknown): Fields =>
  Object.fromEntries(
    Object.entries(objectOf(given)).map(([key, value]) => [
      key.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase()),
      value,
    ]),
  );
const itemsOf = (list: unknown) => listOf(list).map(camelCased);

export const isServerJson = (given: unknown) =>
  isJsonObject(given) &&
  typeof given.name === 'string' &&
  (Array.isArray(given.packages ?? given.remotes) ||
    (textOf(given.$schema) ?? '').endsWith('/server.schema.json'));

type Inputs = Map<string, Input>;

function placeholderFor(inputs: Inputs, name: string, declared: Fields, isNeeded = false): string {
  const fallback = textOf(declared.default) ?? '';
  // A default that is meant for a laptop is none here.
  const isUsable = fallback !== '' && !isLocalAddress(fallback) && !isLocalPath(name, fallback);
  inputs.set(name, {
    name,
    description: textOf(declared.description),
    fallback: isUsable ? fallback : undefined,
    choices: declared.choices ? textsOf(declared.choices) : undefined,
    isSecret: declared.isSecret === true,
    isOptional: !isNeeded && declared.isRequired !== true,
  });
  return `\${input:${name}}`;
}

/** Its `value`, with a placeholder for each `{variable}`. Without a value, it is an input itself. */
function templateOf(inputs: Inputs, item: Fields, name: string): string {
  const value = textOf(item.value);
  if (value === undefined) return placeholderFor(inputs, name, item);
  const variables = objectOf(item.variables);
  return value.replace(/\$?\{([\w-]+)\}/g, (whole, id: string) => {
    // Many entries write "Bearer {api_key}", and declare no such variable.
    if (!Object.hasOwn(variables, id) && item.isSecret !== true) return whole;
    const declared = { description: item.description, isSecret: item.isSecret, ...camelCased(variables[id]) };
    return placeholderFor(inputs, `INPUT_${variableOf(id)}`, declared, item.isRequired === true);
  });
}

function wordsOf(inputs: Inputs, item: Fields, index: number): string[] {
  const flag = item.type === 'named' ? textOf(item.name) : undefined;
  const name = `INPUT_${variableOf(flag ?? textOf(item.valueHint) ?? `argument ${index + 1}`)}`;
  if (flag && item.format === 'boolean' && item.value === undefined)
    return textOf(item.default) === 'true' || item.isRequired === true ? [flag] : [];
  return [...(flag ? [flag] : []), templateOf(inputs, item, name)];
}

/** What `docker run` would be given with `-e`. A mount is of the user's own machine. */
function variablesOfRuntime(inputs: Inputs, list: unknown): [string, string][] {
  return itemsOf(list).flatMap((item): [string, string][] => {
    const flag = textOf(item.name) ?? '';
    if (/^(-v|--volume|--mount)$/.test(flag) && item.isRequired === true)
      throw new CannotHost('It mounts a folder of your machine, which a hosted server cannot see.');
    if (!/^(-e|--env)$/.test(flag) || !textOf(item.value)?.includes('=')) return [];
    const [name = '', ...value] = templateOf(inputs, item, '').split('=');
    return [[name, value.join('=')]];
  });
}

function packageLaunch(inputs: Inputs, item: Fields): Launch {
  const type = TYPES[textOf(item.registryType ?? item.registryName) ?? ''];
  const [name, version] = [textOf(item.identifier ?? item.name), textOf(item.version)];
  if (!type || !name) throw new CannotHost('Berth installs only from npm, PyPI and image registries.');
  const host = URL.parse(textOf(item.registryBaseUrl) ?? '')?.host;
  const isImage = type === 'oci';
  const needsHost = isImage && host && !/docker\.(io|com)$/.test(host) && !/^[^/]*[.:][^/]*\//.test(name);
  const isPinned = isImage && /[:@][^/]*$/.test(name);
  const variables = itemsOf(item.environmentVariables).map((variable): [string, string] => {
    const key = textOf(variable.name) ?? '';
    return [key, templateOf(inputs, variable, key)];
  });
  return {
    package: {
      type,
      name: needsHost ? `${host}/${name}` : name,
      version: isPinned || version === 'latest' ? undefined : version || undefined,
    },
    notes:
      isImage || !host || /^(registry\.npmjs|pypi)\.org$/.test(host)
        ? []
        : [
            `It is published at ${host}, and Berth installs from the operator's registry. Check that they are the same.`,
          ],
    args: itemsOf(item.packageArguments).map((argument, index) => wordsOf(inputs, argument, index)),
    env: Object.fromEntries([
      ...(isImage ? variablesOfRuntime(inputs, item.runtimeArguments) : []),
      ...variables,
    ]),
  };
}

function remoteLaunch(inputs: Inputs, { url, variables, headers }: Fields): Launch {
  const named = itemsOf(headers).map((header): [string, string] => {
    const name = textOf(header.name) ?? '';
    return [name, templateOf(inputs, header, `INPUT_${variableOf(name)}`)];
  });
  return {
    url: templateOf(inputs, { value: url ?? '', variables, isRequired: true }, ''),
    headers: Object.fromEntries(named),
  };
}

/** Those that Berth can host, best first: a package, whose version is pinned, then a URL, then an image. */
function waysOf(server: unknown) {
  const { packages, remotes } = objectOf(server);
  const installed = itemsOf(packages).flatMap((item) => {
    const type = TYPES[textOf(item.registryType ?? item.registryName) ?? ''];
    const label = `${type}:${textOf(item.identifier ?? item.name)}`;
    return type
      ? [{ label, isImage: type === 'oci', read: (inputs: Inputs) => packageLaunch(inputs, item) }]
      : [];
  });
  return [
    ...installed.filter(({ isImage }) => !isImage),
    ...itemsOf(remotes).map((item) => ({
      label: textOf(item.url) ?? '',
      read: (inputs: Inputs) => remoteLaunch(inputs, item),
    })),
    ...installed.filter(({ isImage }) => isImage),
  ];
}

/** A label for each, such as `npm:name` or a URL. */
export const waysToRun = (server: unknown) => waysOf(server).map(({ label }) => label);

/** `way` is an index into `waysToRun`. */
export function entryOfServerJson(server: unknown, way = 0): Entry {
  const inputs: Inputs = new Map();
  // `com.example/mcp` is known by its publisher.
  const parts = (textOf(objectOf(server).name) ?? '').split(/[/]|\.(?=.*\/)/);
  return {
    name: parts.findLast((part) => !/^(mcp|server|mcp[-_]server)$/i.test(part)) ?? '',
    inputs,
    declaresKeys: true,
    launch() {
      const chosen = waysOf(server)[way];
      if (!chosen) throw new CannotHost('It has no URL, and no package on npm, PyPI or an image registry.');
      return chosen.read(inputs);
    },
  };
}
