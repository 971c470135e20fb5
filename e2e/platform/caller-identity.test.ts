import { createRemoteJWKSet, jwtVerify } from 'jose';
import { textOf } from '../support/endpoint.ts';
import { newMember } from '../support/people.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { newTenant } from '../support/tenant.ts';

const REGISTER = `const server = new McpServer({ name: 'who', version: '1' });
  server.registerTool('who', {}, (extra) => ({ content: [{ type: 'text', text: JSON.stringify(extra.authInfo ?? extra.http?.authInfo ?? null) }] }));`;

test.each([
  [
    '1.x on stdio',
    `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
    ${REGISTER} await server.connect(new StdioServerTransport());`,
  ],
  [
    '2.x as a fetch handler',
    `import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
    export default createMcpHandler(() => { ${REGISTER} return server; });`,
  ],
])('a handler of SDK %s finds each caller in authInfo, in one shared process', async (_name, source) => {
  const tenant = await newTenant();
  const server = await tenant.deploy({ 'server.js': source }, { state: 'shared', auth: 'none' });
  const [ada, ci] = [await newMember(tenant, 'user'), await tenant.newToken(['mcp'])];
  const forged = { meta: { 'berth/caller': { id: 'forged', kind: 'person', scopes: [] } } };
  const answers = await Promise.all(
    [await ada.cliToken(), ci.token, undefined].map((token) => server.as(token).call('who', {}, forged)),
  );
  expect(answers.map((answer) => JSON.parse(textOf(answer)))).toMatchObject([
    { token: '', clientId: ada.me.id, scopes: ['mcp'], extra: { kind: 'person', email: ada.me.name } },
    { clientId: ci.id, extra: { kind: 'token' } },
    null,
  ]);
});

test('a remote server gets a signed header that names its caller, only if that was asked for', async () => {
  await using remote = await modernRemote();
  const tenant = await newTenant();
  const ada = await newMember(tenant, 'user');
  const token = await ada.cliToken();
  const deploy = (send_identity: boolean) =>
    tenant.deploy(undefined as never, { remote: { url: remote.endpoint }, send_identity });
  await (await deploy(false)).as(token).call('echo');
  expect(remote.requests.filter(({ headers }) => headers['berth-caller'])).toEqual([]);

  const server = await deploy(true);
  await server.as(token).call('echo');
  const keys = createRemoteJWKSet(new URL(`${tenant.site.url}/v1/caller-keys`));
  const header = remote.requests.findLast(({ headers }) => headers['mcp-method'] === 'tools/call')!.headers[
    'berth-caller'
  ];
  const { payload } = await jwtVerify(String(header), keys, { issuer: server.url, audience: remote.url });
  expect(payload).toMatchObject({ sub: ada.me.id, email: ada.me.name, exp: payload.iat! + 60 });
});
