import { Berth, echoServer, type Shape } from '../support/berth.ts';
import { type Cost, costsOf } from '../support/cost.ts';
import { inSession } from '../support/load.ts';
import { type Contender, contenderFile, startPeer, startProxyOf } from '../support/peers.ts';
import { atMost, median, rounded } from '../support/report.ts';

/** Two processes of one build can differ by a tenth, so each run starts them all anew. */
const RUNS = 3;

interface Figure extends Cost {
  name: string;
  kind: 'other' | 'one node' | 'apart';
  ofSdk: number;
  ofCheapestPeer: number;
  latencyOfSdk: number;
}

async function inBothEras(name: string, shape: Shape, running: AsyncDisposableStack): Promise<Contender[]> {
  const berth = await Berth.start(shape, running);
  const echo = await berth.deploy(echoServer());
  const session = await inSession(echo.url, echo.headers.authorization);
  await berth.settled(1);
  const common = { pids: () => berth.pids(), settled: (calls: number) => berth.settled(calls) };
  return [
    { ...common, ...echo, name: `${name}, 2026-07-28` },
    { ...common, ...session, name: `${name}, 2025-11-25` },
  ];
}

async function wholeRun(): Promise<Figure[]> {
  await using running = new AsyncDisposableStack();
  const own = (name: string, era: 'modern' | 'session', file: string) =>
    startPeer(name, era, (port) => [contenderFile(file), port], running);
  const bare = await own('Bare node:http', 'modern', 'bare-http.ts');
  const sdk = await own('SDK createMcpHandler', 'modern', 'sdk.ts');
  const peers = [
    await own('SDK sessions in memory', 'session', 'sdk-sessions.ts'),
    await own('fastmcp', 'session', 'fastmcp.ts'),
    await startProxyOf(contenderFile('stdio.js'), running),
  ];
  const oneNode = [
    ...(await inBothEras('Berth, embedded', 'embedded', running)),
    ...(await inBothEras('Berth, PostgreSQL and Redis', 'services', running)),
  ];
  const apart = await inBothEras('Berth, gateway and worker', 'apart', running);

  const others = [bare, sdk, ...peers];
  const costs = await costsOf([...others, ...oneNode, ...apart], 5, 2);
  const figures = (kind: Figure['kind'], contenders: Contender[]) =>
    contenders.map((contender) => ({
      ...costs.of(contender),
      name: contender.name,
      kind,
      ofSdk: costs.ratio(contender, sdk, 'cpu'),
      ofCheapestPeer: Math.max(...peers.map((peer) => costs.ratio(contender, peer, 'cpu'))),
      latencyOfSdk: costs.ratio(contender, sdk, 'latency'),
    }));
  return [...figures('other', others), ...figures('one node', oneNode), ...figures('apart', apart)];
}

/** CPU and latency of an echo call, beside the ways to run the same tool yourself. */
export default async function callCost(): Promise<void> {
  const runs: Figure[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(...(await wholeRun()));
  const results = Array.from(
    Map.groupBy(runs, ({ name }) => name),
    ([name, own]) => {
      const across = (key: Exclude<keyof Figure, 'name' | 'kind'>) => own.map((figure) => figure[key]);
      return { name, kind: own[0]?.kind, across };
    },
  );
  const rows = results.map(({ name, across }) => [
    name,
    {
      'CPU µs a call': rounded(median(across('cpu'))),
      'of the SDK, by run': across('ofSdk').map(rounded).join(' '),
      'calls a second': rounded(median(across('rate'))),
      'ms, one caller': rounded(median(across('latency'))),
    },
  ]);
  console.table(Object.fromEntries(rows));
  for (const { name, kind, across } of results) {
    if (kind === 'other') continue;
    atMost(`${name}: CPU, of the SDK's`, median(across('ofSdk')), kind === 'apart' ? 0.6 : 0.35);
    if (kind === 'apart') continue;
    atMost(`${name}: CPU, of the cheapest peer's`, median(across('ofCheapestPeer')), 1);
    atMost(`${name}: latency, of the SDK's`, median(across('latencyOfSdk')), 1.5);
  }
}
