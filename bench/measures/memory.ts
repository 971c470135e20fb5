import { descendantsOf, workerdsOf } from '@berth/e2e/support/processes';
import { newTenant } from '@berth/e2e/support/tenant';
import { Berth, type Deployed, echoServer, UNLIMITED } from '../support/berth.ts';
import { callEcho, CONNECTIONS, inSession } from '../support/load.ts';
import { atMost, sum } from '../support/report.ts';
import { pssKilobytes } from '../support/usage.ts';

const SERVERS = 20;
const SESSIONS = 20_000;

async function openSessions(berth: Berth, { url, headers }: Deployed): Promise<void> {
  let left = SESSIONS;
  const open = async () => {
    while (left-- > 0) await inSession(url, headers.authorization);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, open));
  await berth.settled(SESSIONS);
}

/** What a sleeping server, an awake one and an idle session hold. */
export default async function memory(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('embedded', running);
  const { pid } = berth.gateway;
  const tenant = await newTenant(berth.gateway);
  const servers: Deployed[] = [];
  for (let index = 0; index < SERVERS; index++)
    servers.push(await berth.deploy(echoServer(), { ...UNLIMITED, slug: `echo-${index}` }, tenant));

  // The first lot grows the heap to what the traffic needs, so that the second shows what sessions keep.
  const sizes = [];
  for (const server of servers.slice(0, 2)) {
    await openSessions(berth, server);
    sizes.push(pssKilobytes(pid));
  }
  const [before = 0, after = 0] = sizes;
  atMost('KB of the gateway for an idle session', Math.max(0, after - before) / SESSIONS, 5);
  atMost(`Processes for ${SERVERS} sleeping servers`, workerdsOf(pid).length, 0);

  const others = new Set(descendantsOf(pid).map((child) => child.pid));
  await Promise.all(servers.map((server) => callEcho(server, 10, 1, 100)));
  if (workerdsOf(pid).length !== SERVERS) throw new Error('Not every server is awake.');
  const sandboxes = descendantsOf(pid).filter((child) => !others.has(child.pid));
  atMost(
    'MB of PSS for an awake server',
    sum(sandboxes.map((child) => pssKilobytes(child.pid))) / 1024 / SERVERS,
    25,
  );
}
