import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { Endpoint } from '@berth/e2e/support/endpoint';
import { descendantsOf } from '@berth/e2e/support/processes';
import { newTenant } from '@berth/e2e/support/tenant';
import { Berth, type Deployed, UNLIMITED } from '../support/berth.ts';
import { costsOf } from '../support/cost.ts';
import { callOnce, INITIALIZE, inSession } from '../support/load.ts';
import { SDK_ECHO, startProxyOf } from '../support/peers.ts';
import { atMost, inTurns, median, rounded, sum } from '../support/report.ts';
import { familyOf, pssKilobytes } from '../support/usage.ts';

const ROUNDS = 15;
const CALLERS = 100;
const MEMORY_SERVER = { type: 'npm', name: '@modelcontextprotocol/server-memory', version: '2026.8.31' };

const ECHO = { ...SDK_ECHO, 'package.json': '{ "type": "module" }' };

const serversOf = ({ gateway }: Berth) =>
  descendantsOf(gateway.pid).filter(({ command }) => /^node .*\/app\//.test(command));
const installsOf = ({ gateway }: Berth, tenantId: string) => {
  const folder = join(gateway.storage.dataDir, 'files/packages', tenantId);
  return readdirSync(folder).map((name) => join(folder, name));
};

/** The installed files themselves, with an empty environment, from the start to the reply to a first call. */
async function bare(script: string): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, [script], { env: {}, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send(INITIALIZE);
  await replies.next();
  send({ method: 'notifications/initialized' });
  send({ id: 1, method: 'tools/call', params: { name: 'echo', arguments: { text: 'hello' } } });
  const { value: line } = await replies.next();
  const ms = performance.now() - start;
  child.kill('SIGKILL');
  if (!String(line).includes('"text":"hello"')) throw new Error(`A wrong reply on stdio: ${line}`);
  return ms;
}

async function firstCalls(berth: Berth, echo: Deployed, script: string): Promise<void> {
  const reaches = (states: string) =>
    eventually(() => {
      const now = serversOf(berth)
        .map(({ state }) => state[0])
        .join();
      if (now !== states) throw new Error(`The server's state is "${now}".`);
    });
  async function stopped(): Promise<number> {
    await echo.tenant.api('POST', '/servers/app/restart');
    await reaches('');
    await sleep(200);
    return await callOnce(echo);
  }
  async function frozen(): Promise<number> {
    await callOnce(echo);
    await reaches('T');
    return await callOnce(echo);
  }
  const rounds = await inTurns([() => bare(script), stopped, frozen], ROUNDS, (start) => start());
  const [alone = 0, fromStopped = 0, fromFrozen = 0] = Array.from(rounds.values(), median);
  console.table({
    'The program bare': { ms: rounded(alone) },
    'Stopped, on Berth': { ms: rounded(fromStopped) },
    'Frozen, on Berth': { ms: rounded(fromFrozen) },
  });
  atMost('First call to a stopped server, of its bare start', fromStopped / alone, 1.3);
  atMost('First call to a frozen one', fromFrozen / alone, 0.05);
}

async function warmCalls(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('embedded', running);
  const echo = await berth.deploy(ECHO, { ...UNLIMITED, command: ['node', 'stdio.js'] });
  const proxy = await startProxyOf(join(installsOf(berth, echo.tenant.id)[0] ?? '', 'stdio.js'), running);
  // Both speak 2025-11-25, to their client and to the server.
  const session = await inSession(echo.url, echo.headers.authorization);
  await berth.settled(1);
  const ours = {
    ...session,
    name: 'Berth',
    pids: () => berth.pids(),
    settled: (calls: number) => berth.settled(calls),
  };
  const costs = await costsOf([proxy, ours], 7, 3);
  console.table(
    Object.fromEntries(
      [proxy, ours].map((each) => [each.name, { 'µs of CPU a call': rounded(costs.of(each).cpu) }]),
    ),
  );
  atMost("CPU of a warm call, of mcp-proxy's", costs.ratio(ours, proxy, 'cpu'), 0.8);
}

/** What the node holds after a collection, and the memory of all its other processes but the servers. */
async function kilobytesBeside(berth: Berth): Promise<{ processes: number; kernel: number }> {
  const { pid, storage } = berth.gateway;
  const path = join(storage.dataDir, 'held');
  await rm(path, { force: true });
  process.kill(pid, 'SIGUSR2');
  const held = Number(await eventually(() => readFile(path, 'utf8'))) / 1024;
  const servers = new Set(serversOf(berth).map((each) => each.pid));
  const others = familyOf(pid).filter((each) => each !== pid && !servers.has(each));
  // Shared memory has each sandbox's files in memory, and the slab has its namespaces and mounts.
  const kernel = [
    ...readFileSync('/proc/meminfo', 'latin1').matchAll(/^(?:Shmem|SUnreclaim|Percpu):\s+(\d+)/gm),
  ];
  return {
    processes: held + sum(others.map(pssKilobytes)),
    kernel: sum(kernel.map(([, size]) => Number(size))),
  };
}

async function manyCallers(running: AsyncDisposableStack): Promise<void> {
  const berth = await Berth.start('services', running, {
    NODE_OPTIONS: `--expose-gc --import=${import.meta.resolve('../support/collector.js')}`,
  });
  const tenant = await newTenant(berth.gateway);
  const { body } = await tenant.api('POST', '/servers', { slug: 'app', package: MEMORY_SERVER });
  const callers: Endpoint[] = [];
  while (callers.length < CALLERS)
    callers.push(new Endpoint(body.url, (await tenant.newToken(['mcp'])).token));
  const before = await kilobytesBeside(berth);
  const failed = async (act: (caller: Endpoint, name: string) => Promise<string>) => {
    const answers = await Promise.all(
      callers.map((caller, index) => act(caller, `caller-${index}.`).catch(String)),
    );
    return answers.filter((text, index) => text.match(/caller-\d+\./g)?.join() !== `caller-${index}.`).length;
  };
  const writing = await failed((caller, name) =>
    caller.text('create_entities', { entities: [{ name, entityType: 'note', observations: [] }] }),
  );
  const [after, count] = [await kilobytesBeside(berth), serversOf(berth).length];
  const each = (part: keyof typeof after) => (after[part] - before[part]) / 1024 / count;
  await tenant.api('POST', '/servers/app/restart');
  const reading = await failed((caller) => caller.text('read_graph'));
  console.table({
    'MB for each process': {
      "Berth's processes": rounded(each('processes')),
      'The kernel': rounded(each('kernel')),
    },
  });
  atMost('MB that Berth adds to each process', each('processes') + each('kernel'), 3);
  atMost(`Installed copies for ${CALLERS} callers`, installsOf(berth, tenant.id).length, 1);
  atMost('Callers who failed, or did not find just their own file after a restart', writing + reading, 0);
}

/** Servers that run as processes, against the same programs bare and behind mcp-proxy. It needs the npm registry. */
export default async function processes(): Promise<void> {
  {
    await using running = new AsyncDisposableStack();
    const berth = await Berth.start('embedded', running, { BERTH_LIMIT_PROCESS_FREEZE_MS: '500' });
    const echo = await berth.deploy(ECHO, { command: ['node', 'stdio.js'] });
    await firstCalls(berth, echo, join(installsOf(berth, echo.tenant.id)[0] ?? '', 'stdio.js'));
  }
  for (const measure of [warmCalls, manyCallers]) {
    await using running = new AsyncDisposableStack();
    await measure(running);
  }
}
