import { dump } from 'js-yaml';
import { stringify as toToml } from 'smol-toml';
import { URL_FIELDS } from './client-entry.ts';
import type { Dialect } from './config.ts';

interface Target {
  /** Of any server that was imported. Its tenant's URL is the start of it. */
  serverUrl: string;
  /** The file's path, where there is one. Some clients can be told apart by nothing else. */
  path?: string;
  /** The words that start the CLI. */
  berth?: string[];
}

function entryFor(
  { root, isList, written }: Dialect,
  { name, url, path = '', berth = ['berth'] }: Target & { name: string; url: string },
): object {
  if (root === 'extensions') return { name, type: 'streamable_http', uri: url, enabled: true };
  if (isList) return { name, type: 'streamable-http', url };
  if (root === 'mcp') return { type: 'remote', url };
  if (root.endsWith('_servers')) return { url };
  if (root !== 'mcpServers') return { type: 'http', url };
  // Claude Desktop's file takes only commands.
  if (/claude_desktop/i.test(path)) return { command: berth[0], args: [...berth.slice(1), 'stdio', url] };
  const field = URL_FIELDS.find((each) => written.some((entry) => each in entry));
  if (field === 'serverUrl' || /windsurf|codeium/i.test(path)) return { serverUrl: url };
  if (field === 'httpUrl' || /\.gemini/i.test(path)) return { httpUrl: url };
  if (/\.cursor/i.test(path)) return { url };
  const spelt = written
    .map(({ type }) => type)
    .find((type) => typeof type === 'string' && /http/i.test(type));
  return { type: spelt ?? (/cline/i.test(path) ? 'streamableHttp' : 'http'), url };
}

/** The text of the one entry that takes the place of a file's servers. */
export function replacementFor(dialect: Dialect, target: Target): string {
  const url = target.serverUrl.replace(/(\/[^/]+){2}$/, '');
  const name = url.replace(/^.*\//, '');
  const entry = entryFor(dialect, { ...target, name, url });
  const config = dialect.root
    .split('.')
    .reduceRight<object>((inner, key) => ({ [key]: inner }), dialect.isList ? [entry] : { [name]: entry });
  if (dialect.syntax === 'json') return JSON.stringify(config, null, 2);
  return (dialect.syntax === 'toml' ? toToml(config) : dump(config, { lineWidth: -1 })).trim();
}
