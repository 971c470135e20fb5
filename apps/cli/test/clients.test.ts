import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { clientNamed, setupFor } from '../src/connect/clients.ts';

const url = 'https://berth.example/mcp/a/main/notes';
const headers = { Authorization: 'Bearer t' };

test.each([
  ['Claude Code', { mcpServers: { notes: { type: 'http', url, headers } } }],
  ['cursor', { mcpServers: { notes: { url, headers } } }],
  ['vs-code', { servers: { notes: { type: 'http', url, headers } } }],
  ['windsurf', { mcpServers: { notes: { serverUrl: url, headers } } }],
])('%s gets its own format', (name, config) => {
  expect(setupFor(clientNamed(name), { slug: 'notes', url, token: 't' }).config).toEqual(config);
});

test("Claude Desktop's entry names the platform that its token is for", () => {
  expect(setupFor('claude-desktop', { slug: 'notes', url, token: 't' }).config).toMatchObject({
    mcpServers: { notes: { env: { BERTH_API_URL: 'https://berth.example', BERTH_TOKEN: 't' } } },
  });
});

test('a shell reads the URL and the token in the command as text, whatever they hold', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.string({ minLength: 1 }), (path, token) => {
      const { command } = setupFor('claude-code', { slug: 'notes', url: `${url}$HOME'${path}`, token });
      const words = execFileSync('sh', ['-c', `claude() { printf '%s\\n' "$@"; }; ${command}`], {
        encoding: 'utf8',
      });
      expect(words.split('\n').slice(5, -1)).toEqual([
        `${url}$HOME'${path}`,
        '--header',
        `Authorization: Bearer ${token}`,
      ]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('an unknown client is answered with the known ones', () => {
  expect(() => clientNamed('claude')).toThrow(
    'Choose from: claude-code, claude-desktop, cursor, vscode, windsurf.',
  );
});
