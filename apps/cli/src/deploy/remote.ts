import { checkInput, Remote } from '@berth/contracts';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import { parseBerthJson } from '../project/berth-json.ts';
import { type Release, releaseNamed } from './release.ts';
import { parseConnections, type ServerOptions, settingsWithoutCode } from './settings.ts';

export interface RemoteOptions {
  bearer?: string;
  header?: string[];
  oauth?: boolean;
}

/** Errors repeat nothing, since what was typed may be a key. */
function headersOf({ bearer, header = [] }: RemoteOptions): Remote['headers'] {
  const entries = header.map((flag): [string, { secret: string; scheme?: string }] => {
    const [, name, scheme, secret] = /^([\w-]+)=(?:(\w+) )?(\w+)$/.exec(flag) ?? [];
    if (name && secret) return [name.toLowerCase(), { secret, scheme }];
    throw new CliError("--header takes a header's name and a secret's name, as in x-api-key=API_KEY.");
  });
  if (bearer !== undefined) entries.push(['authorization', { secret: bearer, scheme: 'Bearer' }]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Undefined unless `path` is a URL. */
export function remoteRelease(path: string, options: ServerOptions & RemoteOptions): Release | undefined {
  const headers = headersOf(options);
  if (!/^https?:\/\//i.test(path)) {
    if (headers ?? options.oauth)
      throw new CliError('--bearer, --header and --oauth are for a remote server. Give its URL.');
    return undefined;
  }
  const { connection, oauth, ...others } = options;
  const all = connection ? { ...headers, ...parseConnections(connection) } : headers;
  const { data: remote, error } = checkInput(Remote, { url: path, headers: all, oauth });
  if (error)
    throw new CliError(error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('\n'));
  const { slug, ...settings } = settingsWithoutCode(parseBerthJson(''), others);
  const name = slug ?? toSlug(new URL(remote.url).hostname.replace(/^(www|mcp|api)\./, ''));
  return releaseNamed(name, { ...settings, remote });
}
