/** One published stdio package, unmodified, that acts for two people and a token. It may reach only a stand-in. */
import { Terminal } from '../cli/support/terminal.ts';
import { CLIENTS } from '../support/clients.ts';
import { Endpoint } from '../support/endpoint.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { connectAs, outsideService, setConnection } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

const INSTALL_MS = 240_000;

let platform: TestPlatform;
beforeAll(
  async () => void (platform = await (await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED })).start()),
);
afterAll(() => platform.remove());

test(
  "Supabase's server acts as each caller, also after a restart under a new master key",
  async () => {
    await using service = await outsideService();
    await using terminal = new Terminal();
    const tenant = await newTenant(platform);
    Object.assign(terminal.env, { BERTH_API_URL: platform.url, BERTH_TOKEN: tenant.token });
    const id = await setConnection(tenant, 'supabase', service.oauth);
    const flags = [
      '--connection',
      'SUPABASE_ACCESS_TOKEN=supabase',
      '--outbound-host',
      service.hosts[0]!,
      '--json',
    ];
    const urls = ['--api-url', service.url, '--content-api-url', `${service.url}/graphql`];
    const { json } = await terminal.berth(
      'deploy',
      'npm:@supabase/mcp-server-supabase@0.13.0',
      ...flags,
      '--',
      ...urls,
    );

    const ci = await tenant.newToken(['mcp']);
    await tenant.api(
      'PUT',
      `/connections/supabase/callers/${ci.id}`,
      { value: 'key-of-ci' },
      platform.adminToken,
    );
    const tokens: Record<string, string> = { ci: ci.token };
    for (const user of ['ada', 'bob']) {
      const person = await newMember(tenant, 'user');
      await connectAs(person, id, user);
      tokens[user] = await person.cliToken();
    }
    async function firmsSeen(user: string, index: number) {
      await using client = await CLIENTS[index % CLIENTS.length]![1](
        new Endpoint(json.data[0].url, tokens[user]),
      );
      const results = await Promise.all(Array.from({ length: 10 }, () => client.call('list_organizations')));
      return [...new Set(results.map((result) => /Firm of (\w+)/.exec(JSON.stringify(result))?.[1]))].join();
    }
    const users = Object.keys(tokens);
    expect(await Promise.all(users.map(firmsSeen))).toEqual(users);

    await platform.stop();
    terminal.env.BERTH_DATA_DIR = platform.env.BERTH_DATA_DIR!;
    await terminal.berth('rotate-key');
    await platform.start();
    service.revokeAccess();
    expect(await Promise.all(users.map(firmsSeen))).toEqual(users);
    expect(service.state.refreshes).toBe(2);
  },
  INSTALL_MS,
);
