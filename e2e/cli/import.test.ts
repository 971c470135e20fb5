import { Endpoint } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { asOperator } from '../support/groups.ts';
import { mockServer } from '../support/mock-server.ts';
import { connectAs, outsideService } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO } from '../support/sources.ts';
import { tenantTerminal } from './support/terminal.ts';

const fileOf = (mcpServers: object) => ({ 'mcp.json': JSON.stringify({ mcpServers }) });

async function developerTerminal(mcpServers: object) {
  const terminal = await tenantTerminal(fileOf(mcpServers));
  const developer = await newMember(terminal.tenant, 'developer');
  terminal.env.BERTH_TOKEN = await developer.cliToken();
  const listed = async (path: string) => (await terminal.tenant.api('GET', path)).body.data;
  return Object.assign(terminal, { developer, listed });
}

test('an import hosts what it can with sealed keys, replaces nothing, and is harmless the second time', async () => {
  await using remote = await modernRemote();
  await using broken = await mockServer(({ url, headers }, reply) =>
    reply.writeHead(url === '/stale' ? 401 : 500).end(headers['x-key']),
  );
  await using terminal = await developerTerminal({
    broken: { url: broken.url, headers: { 'X-Key': 'value-zero' } },
    app: { url: remote.endpoint.replace('//', '//ada:value-one@') + '?token=value-two&region=eu' },
    Notes: { url: remote.endpoint, headers: { 'X-Key': '${env:NOTES}' }, disabledTools: ['hang'] },
    files: { command: 'npx', args: ['files-mcp', '/home/ada'] },
    stale: { url: `${broken.url}/stale`, headers: { 'X-Key': 'value-four' } },
  });
  const { tenant, listed } = terminal;
  terminal.env.NOTES = 'value-three';
  await Promise.all([tenant.deploy(ECHO), setSecret(tenant, 'NOTES_X_KEY', { value: 'kept', note: 'mine' })]);

  const first = await terminal.try('import', 'mcp.json', '--json');
  expect(first.code).toBe(1);
  expect(first.json.data).toMatchObject([{ slug: 'app-2' }, { slug: 'notes' }]);
  expect(first.json.skipped).toMatchObject([
    { name: 'broken' },
    { name: 'files', code: 'cannot_host' },
    { name: 'stale', reason: expect.stringContaining('Give the entry a key that works') },
  ]);
  expect(first.output).not.toContain('value-');
  const secrets = await listed('/secrets');
  const hosts = [new URL(remote.url).host];
  expect(secrets).toMatchObject([
    { name: 'APP_2_AUTHORIZATION', hosts },
    { name: 'APP_2_TOKEN', hosts, parameter: 'token' },
    { name: 'NOTES_X_KEY', note: 'mine' },
    { name: 'NOTES_X_KEY_2', hosts, header: 'x-key' },
  ]);

  const sent = async (index: number) => {
    await new Endpoint(first.json.data[index].url, tenant.token).text('echo', { text: 'hi' });
    return remote.requests.at(-1)!;
  };
  const { url, headers } = await sent(0);
  expect(url).toBe('/v1/tools?region=eu&token=value-two');
  expect(headers.authorization).toBe(`Basic ${btoa('ada:value-one')}`);
  expect((await sent(1)).headers['x-key']).toBe('value-three');

  expect((await tenant.api('GET', '/servers/notes/policy')).body).toEqual({
    tools: { hang: { hidden: true } },
  });

  await asOperator(tenant, 'PUT', `/v1/projects/${tenant.projectId}/servers/notes/listing`, {
    listed: false,
  });
  const [second, deploy] = await Promise.all([
    terminal.berth('import', 'mcp.json', '--only', 'app', '--only', 'Notes'),
    terminal.try('deploy', 'mcp.json'),
  ]);
  expect(second.json).toEqual({
    mcpServers: { [tenant.slug]: { type: 'http', url: `${tenant.site.url}/mcp/${tenant.slug}` } },
  });
  expect(second.stderr.match(/berth listing add .*/g)).toEqual(['berth listing add main/notes']);
  expect(second.stderr).toMatch(new RegExp(`notes +${first.json.data[1].tools.length} tools`));
  expect(await listed('/servers')).toMatchObject([{ version: 1 }, { version: 1 }, { version: 1 }]);
  expect(await listed('/secrets')).toEqual(secrets);
  expect(deploy.stderr).toContain('berth import mcp.json');
});

test("--per-person keeps a key the importer's own, and a server that asks for a sign-in gets OAuth", async () => {
  await using service = await outsideService();
  const url = `${service.url}/mcp`;
  await using terminal = await developerTerminal({
    keyed: { url, headers: { Authorization: 'Bearer key-of-ada' } },
    tracker: { url },
  });
  const { tenant, developer, listed } = terminal;
  const first = (await terminal.try('import', 'mcp.json', '--per-person', '--json')).json;
  expect(first.data).toMatchObject([{ slug: 'keyed', connections: ['keyed'] }]);
  expect(await listed('/secrets')).toEqual([]);
  const ofAnother = await new Endpoint(first.data[0].url, tenant.token).call(first.data[0].tools[0]);
  expect(JSON.stringify(ofAnother.body)).toContain('connection_required');

  await connectAs(developer, /connect\/(\w+)/.exec(first.skipped[0].connect_url)![1]!, 'ada');
  const second = (await terminal.berth('import', 'mcp.json', '--json')).json;
  expect(second.data).toMatchObject([{ status: 'unchanged' }, { slug: 'tracker', status: 'deployed' }]);
});
