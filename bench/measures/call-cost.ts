import { Berth, echoServer, type Shape } from '../support/berth.ts';
import { type Cost, costsOf } from '../support/cost.ts';
import { inSession } from '../support/load.ts';
import { type Contender, contenderFile, startPeer, startProxyOf } from '../support/peers.ts';
import { atMost, rounded } from '../support/report.ts';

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

/** CPU and latency of an echo call, beside the ways to run the same tool yourself. */
export default async function callCost(running: AsyncDisposableStack): Promise<void> {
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

  const all = [bare, sdk, ...peers, ...oneNode, ...apart];
  const costs = await costsOf(all, 5, 3);
  const ratio = (contender: Contender, key: keyof Cost, to = sdk) => costs.ratio(contender, to, key);
  const rows = all.map((contender) => [
    contender.name,
    {
      'CPU µs a call': rounded(costs.of(contender).cpu),
      'of the SDK': rounded(ratio(contender, 'cpu')),
      'calls a second': rounded(costs.of(contender).rate),
      'ms, one caller': rounded(costs.of(contender).latency),
    },
  ]);
  console.table(Object.fromEntries(rows));
  for (const berth of oneNode) {
    atMost(`${berth.name}: CPU, of the SDK's`, ratio(berth, 'cpu'), 0.35);
    atMost(
      `${berth.name}: CPU, of the cheapest peer's`,
      Math.max(...peers.map((peer) => ratio(berth, 'cpu', peer))),
      1,
    );
    atMost(`${berth.name}: latency, of the SDK's`, ratio(berth, 'latency'), 1.5);
  }
  for (const berth of apart) atMost(`${berth.name}: CPU, of the SDK's`, ratio(berth, 'cpu'), 0.6);
}
