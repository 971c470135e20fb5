import { Berth, echoServer, type Shape } from '../support/berth.ts';
import { type Cost, costsOf } from '../support/cost.ts';
import { inSession } from '../support/load.ts';
import { type Contender, contenderFile, startPeer, startProxyOf } from '../support/peers.ts';
import { atMost, median, rounded } from '../support/report.ts';

/** Each with new processes, since two of one build can differ by a tenth. */
const RUNS = 3;

type Group = 'bare' | 'sdk' | 'peer' | 'one node' | 'apart';
type Run = Map<string, Cost & { group: Group }>;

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

async function wholeRun(): Promise<Run> {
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

  const groups: [Group, Contender[]][] = [
    ['bare', [bare]],
    ['sdk', [sdk]],
    ['peer', peers],
    ['one node', oneNode],
    ['apart', apart],
  ];
  const costs = await costsOf(
    groups.flatMap(([, contenders]) => contenders),
    5,
    3,
  );
  return new Map(
    groups.flatMap(([group, contenders]) =>
      contenders.map((each) => [each.name, { ...costs.of(each), group }]),
    ),
  );
}

/** CPU and latency of an echo call, beside the ways to run the same tool yourself. */
export default async function callCost(): Promise<void> {
  const runs: Run[] = [];
  while (runs.length < RUNS) runs.push(await wholeRun());
  const all = [...(runs[0] ?? [])];
  const named = (wanted: Group) => all.flatMap(([name, { group }]) => (group === wanted ? name : []));
  const [sdk = ''] = named('sdk');
  const series = (name: string, key: keyof Cost) => runs.map((run) => run.get(name)?.[key] ?? NaN);
  const ratio = (name: string, key: keyof Cost, to = sdk) =>
    median(series(name, key)) / median(series(to, key));

  const rows = all.map(([name]) => {
    const byRun = series(name, 'cpu').map((cpu, index) => cpu / (series(sdk, 'cpu')[index] ?? NaN));
    return [
      name,
      {
        'CPU µs a call': rounded(median(series(name, 'cpu'))),
        'of the SDK': rounded(ratio(name, 'cpu')),
        'in each run': byRun.map((each) => each.toFixed(2)).join(' '),
        'calls a second': rounded(median(series(name, 'rate'))),
        'ms, one caller': rounded(median(series(name, 'latency'))),
      },
    ];
  });
  console.table(Object.fromEntries(rows));
  for (const name of named('one node')) {
    atMost(`${name}: CPU, of the SDK's`, ratio(name, 'cpu'), 0.35);
    atMost(
      `${name}: CPU, of the cheapest peer's`,
      Math.max(...named('peer').map((peer) => ratio(name, 'cpu', peer))),
      1,
    );
    atMost(`${name}: latency, of the SDK's`, ratio(name, 'latency'), 1.5);
  }
  for (const name of named('apart')) atMost(`${name}: CPU, of the SDK's`, ratio(name, 'cpu'), 0.6);
}
