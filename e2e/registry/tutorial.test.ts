import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Terminal } from '../cli/support/terminal.ts';
import { CALLBACK, consentAt, decide } from '../support/oauth.ts';
import { connectWithOAuth } from '../support/oauth-sdks.ts';
import { newEmail, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { freePort } from '../support/platform.ts';
import { Reader } from './support/reader.ts';

test('the tutorial leads from a configuration to a colleague with files of their own', async () => {
  // The published servers can reach nothing: all but the registry goes to a proxy that hangs up.
  await using proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  await using terminal = new Terminal();
  const deadEnd = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const registry = new URL((await terminal.run('npm', 'config', 'get', 'registry')).stdout).hostname;
  Object.assign(terminal.env, { HTTPS_PROXY: deadEnd, HTTP_PROXY: deadEnd, NO_PROXY: registry });
  const reader = new Reader(terminal, await freePort());
  await reader.follow('docs/tutorial.md');

  const colleague = new Visitor(reader.site);
  await colleague.api('POST', '/v1/invitations/accept', {
    secret: secretOf(reader.printed(/(http\S+\/join#\S+)/)!),
    account: { email: newEmail(), name: 'Colleague', password: PASSWORD },
  });
  await colleague.load();
  const url = reader.printed(/replaces those servers[^]*?"url": "(.+)"/)!;
  await using client = await connectWithOAuth('SDK 1.x', url, CALLBACK, async (opened) =>
    decide(colleague, await consentAt(colleague, opened)),
  );
  expect(await client.tools()).toContain('github_search_repositories');
  expect(JSON.parse(await client.text('memory_read_graph'))).toEqual({ entities: [], relations: [] });
  expect(terminal.read('project.yaml')).not.toContain('a-made-up-key');
}, 240_000);

test('"Your first server" leads from nothing to a deployed tool', async () => {
  await using terminal = new Terminal();
  await new Reader(terminal, await freePort()).follow('docs/first-server.md');
  expect((await terminal.berth('list', '--json')).json.data).toContainEqual(
    expect.objectContaining({ slug: 'harbour', tools: ['greet', 'mooring-fee'] }),
  );
}, 240_000);
