import { fileURLToPath } from 'node:url';
import { join as shellJoin } from 'shlex';
import { CliError } from '../errors.ts';
import { suggestion } from '../terminal/suggestion.ts';

export interface Connection {
  slug: string;
  url: string;
  /** Absent for a public server, and where the client is to sign in. */
  token: string | undefined;
}

export interface ClientSetup {
  /** Where `config` goes. */
  file: string;
  config: object;
  /** Does the same as editing the file. */
  command?: string;
}

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));
const CLAUDE_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '~/Library/Application Support/Claude',
  win32: '%APPDATA%/Claude',
};

const headers = (token: string | undefined) => token && { headers: { Authorization: `Bearer ${token}` } };

const CLIENTS = {
  'claude-code': ({ slug, url, token }) => ({
    file: '.mcp.json',
    config: { mcpServers: { [slug]: { type: 'http', url, ...headers(token) } } },
    // --header takes any number of values, so it has to come last.
    command: shellJoin([
      'claude',
      'mcp',
      'add',
      '--transport',
      'http',
      slug,
      url,
      ...(token ? ['--header', `Authorization: Bearer ${token}`] : []),
    ]),
  }),
  // Its file takes only commands, and it starts them without the shell's PATH.
  'claude-desktop': ({ slug, url, token }) => ({
    file: `${CLAUDE_FOLDERS[process.platform] ?? '~/.config/Claude'}/claude_desktop_config.json`,
    config: {
      mcpServers: {
        [slug]: {
          command: process.execPath,
          args: [MAIN, 'stdio', url],
          ...(token && { env: { BERTH_TOKEN: token } }),
        },
      },
    },
  }),
  cursor: ({ slug, url, token }) => ({
    file: '~/.cursor/mcp.json',
    config: { mcpServers: { [slug]: { url, ...headers(token) } } },
  }),
  vscode: ({ slug, url, token }) => ({
    file: '.vscode/mcp.json',
    config: { servers: { [slug]: { type: 'http', url, ...headers(token) } } },
  }),
  windsurf: ({ slug, url, token }) => ({
    file: '~/.codeium/windsurf/mcp_config.json',
    config: { mcpServers: { [slug]: { serverUrl: url, ...headers(token) } } },
  }),
} satisfies Record<string, (connection: Connection) => ClientSetup>;

export type ClientName = keyof typeof CLIENTS;

/** "VS Code", "vs-code" and "vscode" are one client. */
export function clientNamed(given: string): ClientName {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
  const names = Object.keys(CLIENTS) as ClientName[];
  const name = names.find((known) => letters(known) === letters(given));
  if (name) return name;
  throw new CliError(`There is no client "${given}". ${suggestion(given, names)}`);
}

export const setupFor = (client: ClientName, connection: Connection): ClientSetup =>
  CLIENTS[client](connection);
