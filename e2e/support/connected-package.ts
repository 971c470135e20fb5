/** One published stdio package, unmodified, that acts for two people and a token. It may reach only a stand-in. */
import type { Terminal } from '../cli/support/terminal.ts';
import { CLIENTS } from './clients.ts';
import { Endpoint } from './endpoint.ts';
import { connectAs, type outsideService, setConnection } from './outside-service.ts';
import { newMember, type Visitor } from './people.ts';
import type { Site } from './platform.ts';
import { newTenant } from './tenant.ts';

export const INSTALL_MS = 240_000;
export const CALLERS = ['ci', 'ada', 'bob'];

/** Deploys Supabase's server. The function that it gives has all callers call at once, and says whose data each got. */
export async function connectedPackage(
  site: Site,
  terminal: Terminal,
  service: Awaited<ReturnType<typeof outsideService>>,
  connect: (person: Visitor, id: string, user: string) => Promise<unknown> = connectAs,
) {
  const tenant = await newTenant(site);
  Object.assign(terminal.env, { BERTH_API_URL: site.url, BERTH_TOKEN: tenant.token });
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
  await tenant.api('PUT', `/connections/supabase/callers/${ci.id}`, { value: 'key-of-ci' }, site.adminToken);
  const tokens: Record<string, string> = { ci: ci.token };
  for (const user of ['ada', 'bob']) {
    const person = await newMember(tenant, 'user');
    await connect(person, id, user);
    tokens[user] = await person.cliToken();
  }
  async function firmsSeen(user: string, index: number) {
    await using client = await CLIENTS[index % CLIENTS.length]![1](
      new Endpoint(json.data[0].url, tokens[user]),
    );
    const results = await Promise.all(Array.from({ length: 10 }, () => client.call('list_organizations')));
    return [...new Set(results.map((result) => /Firm of (\w+)/.exec(JSON.stringify(result))?.[1]))].join();
  }
  return () => Promise.all(CALLERS.map(firmsSeen));
}
