/** How each MCP client is told of a server. The CLI and the console both show it, so it needs neither Node nor zod. */
import { join as shellJoin } from 'shlex';

export interface Connection {
  slug: string;
  url: string;
  /** Absent for a public server, and where the client is to sign in. */
  token: string | undefined;
}

/** Where the client runs. */
export interface Machine {
  /** As in `process.platform`. */
  platform: string;
  /** The words that start the CLI. */
  berth: string[];
}

export interface ClientSetup {
  /** Where `config` goes. */
  file: string;
  config: object;
  /** Does the same as editing the file. */
  command?: string;
}

const CLAUDE_FOLDERS: Record<string, string> = {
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
  'claude-desktop': ({ slug, url, token }, { platform, berth: [command, ...args] }) => ({
    file: `${CLAUDE_FOLDERS[platform] ?? '~/.config/Claude'}/claude_desktop_config.json`,
    config: {
      mcpServers: {
        [slug]: {
          command,
          args: [...args, 'stdio', url],
          ...(token && {
            env: {
              BERTH_API_URL: url.replace(/\/(mcp(\/[^/]+){3}|mcp\/[^/]+|v1\/mcp)$/, ''),
              BERTH_TOKEN: token,
            },
          }),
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
} satisfies Record<string, (connection: Connection, machine: Machine) => ClientSetup>;

export type ClientName = keyof typeof CLIENTS;

export const CLIENT_TITLES: Record<ClientName, string> = {
  'claude-code': 'Claude Code',
  'claude-desktop': 'Claude Desktop',
  cursor: 'Cursor',
  vscode: 'VS Code',
  windsurf: 'Windsurf',
};

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

export const clientSetup = (client: ClientName, connection: Connection, machine: Machine): ClientSetup =>
  CLIENTS[client](connection, machine);

/** Links that open a client, and have it ask whether to add the server. They hold no token. */
export const installLinks = ({ slug, url }: Pick<Connection, 'slug' | 'url'>) => ({
  cursor: `cursor://anysphere.cursor-deeplink/mcp/install?${new URLSearchParams({ name: slug, config: btoa(JSON.stringify({ url })) }).toString()}`,
  vscode: `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name: slug, type: 'http', url }))}`,
});
