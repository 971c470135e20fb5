import { readFile } from 'node:fs/promises';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { descendantsOf } from '@berth/e2e/support/processes';
import { Berth, echoServer, type Shape, UNLIMITED } from '../support/berth.ts';
import { callEcho } from '../support/load.ts';
import { rounded, sum } from '../support/report.ts';
import { cpuMicroseconds } from '../support/usage.ts';

const SECONDS = 5;
const PARTS: [RegExp, string][] = [
  [/workerd serve/, 'workerd'],
  [/embedded\/main/, 'PGlite'],
  [/postgres/, 'PostgreSQL'],
  [/redis-server/, 'Redis'],
  [/--role worker/, 'Node: worker'],
  [/main\.js start/, 'Node: gateway'],
];

/** A library's name, a folder of ours, or Node. */
function ownerOf({ url, functionName }: Profiler.ProfileNode['callFrame']): string {
  if (functionName.startsWith('(')) return functionName;
  const library = /.*node_modules\/(@opentelemetry|(?:@[^/]+\/)?[^/]+)/.exec(url)?.[1];
  return (
    library ??
    /((?:apps|packages)\/[^/]+)\/dist/.exec(url)?.[1] ??
    (url ? "Node's HTTP and streams" : 'Native: sockets, JSON, hashes')
  );
}

function sharesIn({ nodes }: Profiler.Profile): Record<string, string> {
  const busy = nodes.filter(({ callFrame }) => callFrame.functionName !== '(idle)');
  const hitsOf = (some: typeof busy) => sum(some.map(({ hitCount = 0 }) => hitCount));
  const shares = Array.from(
    Map.groupBy(busy, ({ callFrame }) => ownerOf(callFrame)),
    ([owner, own]) => ({ owner, share: hitsOf(own) / hitsOf(busy) }),
  );
  const shown = shares.filter(({ share }) => share >= 0.01).sort((a, b) => b.share - a.share);
  return Object.fromEntries(shown.map(({ owner, share }) => [owner, `${Math.round(share * 100)}%`]));
}

async function profileOf(shape: Shape, isQueued = false): Promise<void> {
  await using running = new AsyncDisposableStack();
  const berth = await Berth.start(shape, running, {
    NODE_OPTIONS: `--import=${import.meta.resolve('../support/profiler.js')}`,
  });
  const echo = await berth.deploy(echoServer('@IsIdempotent()'), {
    ...UNLIMITED,
    long_running: isQueued ? ['echo'] : [],
  });
  async function load(): Promise<number> {
    const { length } = await callEcho(echo, SECONDS);
    await berth.settled(length);
    return length;
  }
  await load();

  const own = new Set(berth.pids());
  const processes = descendantsOf(process.pid).filter(({ pid }) => own.has(pid));
  const byPart = Map.groupBy(
    processes,
    ({ command }) => PARTS.find(([pattern]) => pattern.test(command))?.[1] ?? 'Other',
  );
  const used = () => Array.from(byPart.values(), (some) => sum(some.map(({ pid }) => cpuMicroseconds(pid))));
  const [before, calls, after] = [used(), await load(), used()];
  console.log(`${shape}: µs a ${isQueued ? 'queued ' : ''}call`);
  console.table(
    Object.fromEntries(
      Array.from(byPart.keys(), (part, index) => [
        part,
        rounded(((after[index] ?? 0) - (before[index] ?? 0)) / calls),
      ]),
    ),
  );

  const toggle = () => berth.nodes.forEach(({ pid }) => process.kill(pid, 'SIGUSR2'));
  toggle();
  await load();
  toggle();
  for (const { pid, storage } of berth.nodes) {
    const text = await eventually(() => readFile(join(storage.dataDir, `${pid}.cpuprofile`), 'utf8'));
    console.log(`${shape}: the main thread of the ${pid === berth.gateway.pid ? 'gateway' : 'worker'}`);
    console.table(sharesIn(JSON.parse(text) as Profiler.Profile));
  }
}

/** Where the CPU of an echo call goes, direct and queued: by process, and then within Node. */
export default async function profile(): Promise<void> {
  await profileOf('embedded');
  await profileOf('apart');
  await profileOf('services', true);
}
