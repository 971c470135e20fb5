import { openDatabase } from '@berth/db';
import { Endpoint } from '@berth/e2e/support/endpoint';
import { Berth, echoServer } from '../support/berth.ts';
import { costsOf } from '../support/cost.ts';
import type { Contender } from '../support/peers.ts';
import { atMost, rounded } from '../support/report.ts';

/** Deploying each would take half an hour, so the one that was deployed is copied in the database. */
const COPY = `
  WITH copies AS (SELECT 'copy-' || n AS id FROM generate_series(2, $1::int) n),
  servers AS (
    INSERT INTO servers (id, project_id, slug, live_version_id, last_version, updated_at)
    SELECT copies.id, project_id, copies.id, copies.id, 1, now() FROM copies, servers
  ), versions AS (
    INSERT INTO versions (id, server_id, number, kind, members, settings, manifest, summary, vars, created_by)
    SELECT copies.id, copies.id, 1, kind, members, settings, manifest, summary, vars, created_by FROM copies, versions
  )
  INSERT INTO bundles (version_id, format, code, source_map, upload)
  SELECT copies.id, format, code, source_map, upload FROM copies, bundles`;

async function withServers(count: number, running: AsyncDisposableStack): Promise<Contender> {
  const berth = await Berth.start('services', running);
  const echo = await berth.deploy(echoServer());
  const { databaseUrl: url, dataDir } = berth.gateway.storage;
  const database = await openDatabase({ url, dataDir, runtimeDir: dataDir, onError: console.error });
  await database.pool.query(COPY, [count]).finally(() => database.close());

  // Every one is asked for its tools, so that the gateway's caches hold them all.
  let next = 2;
  const list = async () => {
    while (next <= count) {
      const { body } = await new Endpoint(echo.url.replace(/app$/, `copy-${next++}`), echo.tenant.token).send(
        'tools/list',
      );
      if (body.result?.tools[0].name !== 'echo') throw new Error(`A wrong list: ${JSON.stringify(body)}`);
    }
  };
  await Promise.all(Array.from({ length: 8 }, list));
  await berth.settled(count - 1);
  return {
    ...echo,
    name: `${count} servers`,
    pids: () => berth.pids(),
    settled: (calls) => berth.settled(calls),
  };
}

/** Warm calls to one server, among few and among many. */
export default async function manyServers(running: AsyncDisposableStack): Promise<void> {
  const [few, many] = [await withServers(10, running), await withServers(10_000, running)];
  const costs = await costsOf([few, many], 31, 2);
  const rows = [few, many].map((each) => {
    const { cpu, rate, latency } = costs.of(each);
    return [
      each.name,
      { 'CPU µs a call': rounded(cpu), 'calls a second': rounded(rate), 'ms, one caller': rounded(latency) },
    ];
  });
  console.table(Object.fromEntries(rows));
  atMost('CPU among 10,000 servers, of that among 10', costs.ratio(many, few, 'cpu'), 1.1);
  atMost('Latency among 10,000 servers, of that among 10', costs.ratio(many, few, 'latency'), 1.1);
}
