import { BIG, exactRemote } from '../support/exact-numbers.ts';
import { ECHO } from '../support/sources.ts';
import { tenantTerminal, Terminal } from './support/terminal.ts';

const hello = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
const INPUT = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params: hello })}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"echo","arguments":{"id":${BIG}}}}
`;

test('berth call and berth stdio keep a large integer exact, both ways', async () => {
  await using remote = await exactRemote();
  await using terminal = await tenantTerminal();
  const server = await terminal.tenant.deploy(undefined as never, remote.settings);
  const called = await terminal.berth('call', 'app', 'echo', `id=${BIG}`, '--json');
  expect(called.stdout).toContain(`"id": ${BIG}`);

  const bridged = await terminal.start('berth', ['stdio', server.url], INPUT).ended;
  expect(bridged.stdout).toContain(`"structuredContent":{"id":${BIG}}`);
});

test('berth list --json keeps a large integer in a schema exact', async () => {
  await using remote = await exactRemote();
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(undefined as never, remote.settings);
  expect((await terminal.berth('list', 'app', '--json')).stdout).toContain(BIG);
});

test('a local server is not given a rounded integer', async () => {
  await using terminal = new Terminal(ECHO);
  const { stdout } = await terminal.start('berth', ['stdio'], INPUT).ended;
  expect(stdout).toContain(`id: this server is JavaScript, which would round ${BIG}`);
});
