import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { sparesOf, workerdsOf } from '@berth/e2e/support/processes';
import { newTenant } from '@berth/e2e/support/tenant';
import { Berth, type Deployed, echoServer, UNLIMITED } from '../support/berth.ts';
import { callEcho, CONNECTIONS, inSession } from '../support/load.ts';
import { SDK_ECHO } from '../support/peers.ts';
import { atMost, sum } from '../support/report.ts';
import { familyOf, pssKilobytes } from '../support/usage.ts';

const SERVERS = 20;
const SESSIONS = 10_000;

async function openSessions(berth: Berth, { url, headers }: Deployed): Promise<void> {
  let left = SESSIONS;
  const open = async () => {
    while (left-- > 0) await inSession(url, headers.authorization);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, open));
  await berth.settled(SESSIONS);
}

async function kilobytesHeld({ gateway }: Berth): Promise<number> {
  const path = join(gateway.storage.dataDir, 'held');
  await rm(path, { force: true });
  process.kill(gateway.pid, 'SIGUSR2');
  return Number(await eventually(() => readFile(path, 'utf8'))) / 1024;
}

function withoutSpare(pid: number): number[] {
  const spares = sparesOf(pid).map((spare) => spare.pid);
  return familyOf(pid).filter((each) => !spares.includes(each));
}

/** For each, with its bubblewrap, after a hundred calls. */
async function megabytesAwake(pid: number, servers: Deployed[]): Promise<number> {
  const [others, awake] = [new Set(withoutSpare(pid)), workerdsOf(pid).length];
  await Promise.all(servers.map((server) => callEcho(server, 10, 1, 100)));
  if (workerdsOf(pid).length !== awake + servers.length) throw new Error('Not every server is awake.');
  return (
    sum(
      withoutSpare(pid)
        .filter((each) => !others.has(each))
        .map(pssKilobytes),
    ) /
    1024 /
    servers.length
  );
}

/** What a sleeping server, an awake one and an idle session hold. */
export default async function memory(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('embedded', running, {
    NODE_OPTIONS: `--expose-gc --import=${import.meta.resolve('../support/collector.js')}`,
  });
  const { pid } = berth.gateway;
  const tenant = await newTenant(berth.gateway);
  const servers: Deployed[] = [];
  for (let index = 0; index < SERVERS; index++)
    servers.push(await berth.deploy(echoServer(), { ...UNLIMITED, slug: `echo-${index}` }, tenant));

  // The first lot loads the code that the traffic needs, so that the second shows what sessions keep.
  const sizes = [];
  for (const server of servers.slice(0, 2)) {
    await openSessions(berth, server);
    sizes.push(await kilobytesHeld(berth));
  }
  const [before = 0, after = 0] = sizes;
  atMost('KB of the gateway for an idle session', Math.max(0, after - before) / SESSIONS, 5);
  atMost(`Processes for ${SERVERS} sleeping servers`, workerdsOf(pid).length, 0);
  console.log(
    `The worker's spare process: ${sparesOf(pid)
      .map((spare) => pssKilobytes(spare.pid))
      .join()} KB of PSS`,
  );

  atMost('MB of PSS for an awake kit server', await megabytesAwake(pid, servers), 25);
  const ofTheSdk: Deployed[] = [];
  for (let index = 0; index < SERVERS; index++)
    ofTheSdk.push(await berth.deploy(SDK_ECHO, { entry: 'stdio.js', slug: `sdk-${index}` }, tenant));
  atMost('MB of PSS for an awake SDK server', await megabytesAwake(pid, ofTheSdk), 25);
}
