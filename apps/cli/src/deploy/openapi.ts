import { parse, resolve } from 'node:path';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { parseBerthJson } from '../project/berth-json.ts';
import { isFile } from '../project/entry.ts';
import { nameOf, readConfig, rootOf } from '../project/local-project.ts';
import { readTextFile, shownPath } from '../text-file.ts';
import { type Release, releaseNamed } from './release.ts';
import { parseConnections, type ServerOptions, settingsWithoutCode } from './settings.ts';

export interface OpenApiOptions {
  baseUrl?: string;
  tag?: string[];
  operation?: string[];
  credential?: string[];
}

/** The error does not repeat the flag, which may hold a key by mistake. */
function credentialOf(flag: string): [string, string] {
  const [, scheme, secret] = /^([^=]+)=(\w+)$/.exec(flag) ?? [];
  if (scheme && secret) return [scheme, secret];
  throw new CliError('--credential takes SCHEME=SECRET_NAME, such as bearer=API_TOKEN, and never the value.');
}

/** The document that `path` is, or that its berth.json names. */
function locate(path: string) {
  if (isFile(path) && !/\.(ya?ml|json)$/i.test(path)) return undefined;
  const root = rootOf(path);
  const config = readConfig(root);
  const named = config.openapi && resolve(root, config.openapi.document.replaceAll('\\', '/'));
  if (named && (!isFile(path) || named === resolve(path))) return { file: named, config, name: nameOf(root) };
  // Another document is another server, which must not get this project's slug or credentials.
  return isFile(path)
    ? { file: path, config: parseBerthJson(''), name: toSlug(parse(path).name) }
    : undefined;
}

/** Undefined unless `path` leads to an OpenAPI document. The platform is what parses it. */
export function releaseOfDocument(
  path: string,
  options: ServerOptions & OpenApiOptions,
): Release | undefined {
  const { baseUrl, tag, operation, credential } = options;
  const found = locate(path);
  if (!found) {
    if (baseUrl ?? tag ?? operation ?? credential)
      throw new CliError(
        '--base-url, --tag, --operation and --credential are for an OpenAPI document. Name its file.',
      );
    return undefined;
  }
  const document = readTextFile(found.file);
  if (document === undefined)
    throw new CliError(
      `"openapi" in berth.json names ${shownPath(found.file)}, and there is no such file.`,
      'not_found',
    );

  const { slug = found.name, ...request } = settingsWithoutCode(found.config, {
    ...options,
    connection: undefined,
  });
  const openapi = {
    ...request.openapi,
    document,
    ...(baseUrl && { base_url: baseUrl }),
    ...((tag ?? operation) && { tags: tag, operations: operation }),
    ...((credential ?? options.connection) && {
      credentials: {
        ...request.openapi?.credentials,
        ...Object.fromEntries(credential?.map(credentialOf) ?? []),
        ...parseConnections(options.connection),
      },
    }),
  };
  return releaseNamed(slug, { ...request, openapi });
}
