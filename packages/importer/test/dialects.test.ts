import { deployOfServerJson, readConfig, replacementFor, waysToRun } from '../src/index.ts';
import { planOf } from './plans.ts';

const ENTRY =
  '{"command": "npx", "args": ["-y", "notes-mcp", "--port", 80], "env": {"V": 1.10, "API_KEY": "hunter2"}}';
const PLAIN = `{\n  "mcpServers": {\n    "notes": ${ENTRY}\n  }\n}\n`;
const TOML = `model = "x" # Codex
[mcp_servers.notes]
command = 'npx'
args = ["-y", "notes-mcp", "--port", "80"]
[mcp_servers.notes.env]
V = "1.10"
API_KEY = "hunter2"
`;
const yaml = (start: string, command = 'command', env = 'env') =>
  `${start}\n    ${command}: npx\n    args: [-y, notes-mcp, --port, 80]\n    ${env}:\n      V: 1.10\n      API_KEY: hunter2\n`;

const FILES = {
  'Claude, Cursor and Windsurf': PLAIN,
  'a mark, CRLF, comments and trailing commas': `\uFEFF// mine\r\n{"mcpServers": { /* a */\r\n"notes": ${ENTRY},\r\n},}`,
  'no-break spaces': PLAIN.replaceAll('\n  ', '\n\u00A0\u00A0').replace(': ', ':\u00A0'),
  'a fenced block': `\`\`\`json\n${PLAIN}\`\`\`\n`,
  'the part between the braces': `"notes": ${ENTRY},`,
  'a map with no root': `{"notes": ${ENTRY}}`,
  'VS Code': `{"inputs": [], "servers": {"notes": ${ENTRY}}}`,
  "VS Code's settings": `{"editor.tabSize": 2, "mcp": {"servers": {"notes": ${ENTRY}}}}`,
  'a dev container': `{"customizations": {"vscode": {"mcp": {"servers": {"notes": ${ENTRY}}}}}}`,
  "Claude Code's sections": `{"mcpServers": {}, "projects": {"/a": {"mcpServers": {}}, "/b": {"mcpServers": {"notes": ${ENTRY}}}}}`,
  Zed: `{"context_servers": {"notes": {"command": ${ENTRY.replace('command', 'path')}}}}`,
  OpenCode: `{"mcp": {"notes": {"type": "local", "command": ["npx", "notes-mcp", "--port", "80"], "environment": {"V": "1.10", "API_KEY": "hunter2"}}}}`,
  Codex: TOML,
  'Codex on Windows': `\uFEFF${TOML.replaceAll('\n', '\r\n')}`,
  Continue: yaml('# mine\nname: Mine\nmcpServers:\n  - name: notes'),
  LibreChat: yaml('mcpServers:\n  notes:'),
  Goose: yaml('extensions:\n  notes:', 'cmd', 'envs'),
};

describe.each(Object.entries(FILES))('%s', (_name, text) => {
  test('gives the same deploy', () => {
    expect(planOf(text).map(({ request }) => request)).toEqual([
      {
        slug: 'notes',
        package: { type: 'npm', name: 'notes-mcp', args: ['--port', '80'] },
        vars: { V: '1.10' },
        env: { API_KEY: { secret: 'NOTES_API_KEY' } },
      },
    ]);
  });

  test('is replaced by an entry in its own syntax and under its own root', () => {
    const { dialect } = readConfig(text);
    const again = readConfig(
      replacementFor(dialect, { serverUrl: 'https://berth.example/mcp/acme/main/notes' }),
    );
    expect(again.dialect).toMatchObject({
      syntax: dialect.syntax,
      root: dialect.root,
      isList: dialect.isList,
    });
    expect(again.entries.map((entry) => entry.launch())).toEqual([
      { url: 'https://berth.example/mcp/acme', headers: {} },
    ]);
  });
});

test.each([
  ['claude_desktop_config.json', { command: 'berth', args: ['stdio', '/mcp/acme'] }],
  ['.codeium/windsurf/mcp_config.json', { serverUrl: '/mcp/acme' }],
  ['.cursor/mcp.json', { url: '/mcp/acme' }],
  ['.mcp.json', { type: 'http', url: '/mcp/acme' }],
])('the entry for %s is one that its client reads', (path, acme) => {
  const text = replacementFor(readConfig(PLAIN).dialect, { serverUrl: '/mcp/acme/main/notes', path });
  expect(JSON.parse(text)).toEqual({ mcpServers: { acme } });
});

test.each([
  ['', 'It is empty'],
  ['{"mcpServers": {}}', 'It lists no servers'],
  ['{"openapi": "3.1.0"}', 'neither'],
  ['{\n"env": {"A": "hunter2"\n"B": 1}}', 'Line 3 is not valid JSON: comma expected'],
  ['{"command": "C:\\Users\\hunter2"}', 'each backslash twice'],
  ['[mcp_servers.a]\nkey = hunter2', 'Line 2 is not valid TOML'],
  ['mcpServers:\n  a: *hunter2', 'Line 2 is not valid YAML'],
])('%j is refused, and not quoted', (text, message) => {
  expect(() => readConfig(text)).toThrow(message);
  expect(() => readConfig(text)).not.toThrow('hunter2');
});

test("Codex's headers come from its variables", () => {
  const text = `[mcp_servers.a]\nurl = "https://a.example/mcp"\nbearer_token_env_var = "T"\nenv_http_headers = { "X-Key" = "K" }`;
  const [{ keys }] = planOf(text, { lookup: ({ name }) => `value of ${name}` });
  expect(keys).toMatchObject([
    { name: 'x-key', body: { value: 'value of K' } },
    { name: 'authorization', scheme: 'Bearer', body: { value: 'value of T' } },
  ]);
});

describe('server.json', () => {
  const server = {
    name: 'com.example/mcp',
    packages: [
      { registryType: 'nuget', identifier: 'Example' },
      {
        registryType: 'pypi',
        identifier: 'example-mcp',
        version: '1.2.0',
        packageArguments: [
          { type: 'positional', value: 'serve' },
          { type: 'named', name: '--region', default: 'eu' },
          { type: 'named', name: '--limit' },
          {
            type: 'named',
            name: '--db',
            value: 'pg://{login}@db.example',
            isRequired: true,
            variables: { login: { isSecret: true } },
          },
        ],
        environmentVariables: [
          { name: 'ACCOUNT', isRequired: true, isSecret: true },
          { name: 'DEBUG' },
          { name: 'CACHE', default: 'redis://localhost' },
        ],
      },
    ],
    remotes: [
      {
        type: 'streamable-http',
        url: 'https://{site}.example.com/mcp',
        variables: { site: { default: 'eu' } },
        headers: [
          {
            name: 'Authorization',
            value: 'Bearer {key}',
            isSecret: true,
            isRequired: true,
            description: 'From Settings',
          },
        ],
      },
    ],
  };

  test('offers the ways that Berth can host', () => {
    expect(waysToRun(server)).toEqual(['pypi:example-mcp', 'https://{site}.example.com/mcp']);
  });

  test('names the required inputs that have no value', () => {
    expect(deployOfServerJson(server)).toMatchObject({
      action: 'skip',
      missing: [{ name: 'ACCOUNT' }, { name: 'INPUT_LOGIN' }],
    });
  });

  test('takes defaults, leaves out what is optional, and keeps declared secrets out of the request', () => {
    expect(deployOfServerJson(server, { values: { ACCOUNT: 'ada', INPUT_LOGIN: 'ada' } })).toHaveProperty(
      'request',
      {
        slug: 'example',
        package: {
          type: 'pypi',
          name: 'example-mcp',
          version: '1.2.0',
          args: ['serve', '--region', 'eu', '--db', '${DB}'],
        },
        vars: {},
        env: { ACCOUNT: { secret: 'EXAMPLE_ACCOUNT' }, DB: { secret: 'EXAMPLE_DB' } },
      },
    );
  });

  test("has each person connect a remote server's key", () => {
    expect(deployOfServerJson(server, { way: 1 })).toMatchObject({
      request: {
        remote: {
          url: 'https://eu.example.com/mcp',
          headers: { authorization: { connection: 'example', scheme: 'Bearer' } },
        },
      },
      keys: [{ body: { hosts: ['eu.example.com'], help: 'From Settings' } }],
    });
  });

  test.each([server, { server }, { servers: [{ server }] }])(
    "is found in the Registry's replies too",
    (file) => {
      expect(readConfig(JSON.stringify(file)).entries).toMatchObject([{ name: 'example' }]);
    },
  );
});
