import { eventually } from '@berth/db/testing';
import { Terminal } from '../cli/support/terminal.ts';
import { upstreamRegistry } from '../support/catalogue.ts';
import { Endpoint } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { ALLOWED, type MockServer } from '../support/mock-server.ts';
import { OAuthClient } from '../support/oauth.ts';
import { newEmail, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { modernRemote, type RemoteServer } from '../support/remote-servers.ts';

let platform: TestPlatform;
let remote: RemoteServer;
let registry: MockServer;
let owner: Visitor;
let token: string;
const terminal = new Terminal();
const json = async (...args: string[]) => JSON.parse((await terminal.berth(...args, '--json')).stdout);

beforeAll(async () => {
  remote = await modernRemote();
  registry = await upstreamRegistry(remote.endpoint);
  platform = await TestPlatform.create({
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_MCP_REGISTRY: `${registry.url}/v0.1/servers`,
  });
  await platform.start({}, '--demo');
  const link = await eventually(() => /http\S+\/setup#\S+/.exec(platform.stdout)![0]);
  owner = new Visitor(platform);
  await owner.api('POST', '/v1/setup', {
    secret: secretOf(link),
    email: newEmail(),
    name: 'Ada',
    password: PASSWORD,
  });
  token = await (await owner.load()).cliToken();
  Object.assign(terminal.env, { BERTH_API_URL: platform.url, BERTH_TOKEN: token });
});
afterAll(() =>
  Promise.all([
    platform.remove(),
    ...[terminal, remote, registry].map((each) => each[Symbol.asyncDispose]()),
  ]),
);

test("the demo's first person hosts a registry's server with its key, and uses it at the one URL", async () => {
  expect(owner.me.memberships).toMatchObject([{ tenant: { slug: 'demo' }, role: 'owner' }]);
  expect((await json('registry', 'track')).data).toMatchObject([{ name: 'com.example/tracker' }]);
  terminal.write({
    'server.json': (await terminal.berth('registry', '--entry', 'com.example/tracker')).stdout,
  });
  Object.assign(terminal.env, { INPUT_API_KEY: 'a-key-of-the-tracker', INPUT_REGION: 'eu' });
  expect((await json('import', 'server.json')).data).toMatchObject([{ slug: 'tracker', status: 'deployed' }]);

  const { config } = await json('connect', 'cursor', '--all');
  expect(config).toEqual({ mcpServers: { demo: { url: `${platform.url}/mcp/demo` } } });
  const team = new Endpoint(config.mcpServers.demo.url, undefined);
  const { access_token } = await (await OAuthClient.register(platform)).connect(owner, team);
  expect(await team.as(access_token).text('tracker_echo', { text: 'hi' })).toBe('hi');
});

test('an owner lists, describes and publishes from the terminal', async () => {
  await terminal.berth('listing', 'hide');
  await terminal.berth('listing', 'describe', 'weather', 'Rain or shine');
  expect((await json('catalogue')).data).toEqual([]);
  await terminal.berth('catalogue', 'on', 'main/weather');
  expect((await terminal.berth('catalogue')).stdout).toMatch(
    /main\/weather \(not listed\) +on +live +\d+ +Rain or shine/,
  );
  await terminal.berth('listing', 'add', 'weather');
  expect((await terminal.berth('listing')).stdout).toMatch(/weather +listed +Rain or shine/);
  const { url } = await json('listing', 'registry', 'public');
  expect((await request('GET', `${url}/v0.1/servers`)).body.metadata.count).toBe(1);
});

test('a composed server takes its mode from a flag', async () => {
  await terminal.berth('deploy', '--compose', 'weather', '--slug', 'scripts', '--mode', 'code');
  expect((await terminal.berth('list', 'scripts')).stdout).toContain('run_code');
});

test.each([
  ['search=page', 502, 'not that of the MCP Registry API'],
  ['search=moved', 502, 'status 302'],
  ['name=com.example/none', 200, '"data":[]'],
  ['name=../..%2Fother', 400, 'name'],
  ['cursor=com.example/tracker:2.1.0', 200, '"next_cursor":null'],
])('a search upstream with %s gives %i', async (query, status, text) => {
  const { id } = (await owner.api('GET', '/v1/projects')).body.data[0];
  const answer = await request('GET', `${platform.url}/v1/projects/${id}/upstream-servers?${query}`, token);
  expect(answer.status).toBe(status);
  expect(JSON.stringify(answer.body)).toContain(text);
  expect(registry.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});
