import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { parse } from 'yaml';
import { useCluster } from '../support/cluster.ts';
import { gate } from '../support/gate.ts';
import { request } from '../support/http.ts';
import { ROOT } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const cluster = useCluster({ BERTH_LIMIT_TENANT_RUNNING_TASKS: '1', BERTH_LIMIT_WORKER_CALLS: '2' }, ['all']);

const TOOLS = serverWith({
  private_name: `return text('fine');`,
  broken: `throw new Error('no');`,
  spin: 'for (;;);',
  held: `await fetch(input.url); return text('done');`,
  task: `yield { progress: 1 }; await fetch(input.url); return text('done');`,
});

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

async function scrape(): Promise<Record<string, number>> {
  const { body } = await request('GET', `${cluster.gateways[0].url}/metrics`);
  const samples = (body as string).matchAll(/^(\w\S+) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, series, value]) => [series, Number(value)]));
}

test("requests, cold starts and kills are counted, under labels that hold no tenant's text", async () => {
  const server = await (await newTenant(cluster)).deploy(TOOLS, { limits: { cpu_ms: 200 } });
  for (const tool of ['private_name', 'private_name', 'broken', 'spin']) await server.call(tool);

  const served = await scrape();
  expect(served).toMatchObject({
    'berth_requests_total{outcome="ok"}': 2,
    'berth_requests_total{outcome="server_error"}': 1,
    'berth_requests_total{outcome="limit"}': 1,
    'mcp_server_operation_duration_seconds_count{mcp_method_name="tools/call"}': 4,
    'mcp_server_operation_duration_seconds_bucket{le="300",mcp_method_name="tools/call"}': 4,
    'berth_cold_start_duration_seconds_count{outcome="ok"}': 1,
    'berth_sandbox_kills_total{cause="cpu"}': 1,
    'berth_sandbox_kills_total{cause="crash"}': 0,
  });
  expect(Object.keys(served).join()).not.toContain('private_name');
});

test('a call that finds no room is counted as overloaded', async () => {
  const server = await (await newTenant(cluster)).deploy(TOOLS);
  await using outside = await gate();
  const calls = [1, 2, 3].map(() => server.call('held', { url: outside.url }));
  await Promise.race(calls);
  outside.open();
  const refused = (await Promise.all(calls)).filter(({ status }) => status !== 200);
  expect(refused).not.toHaveLength(0);
  expect((await scrape())['berth_requests_total{outcome="overloaded"}']).toBe(refused.length);
});

test('a task that waits its turn shows in the queue until it has run', async () => {
  const server = await (await newTenant(cluster)).deploy(TOOLS);
  await using outside = await gate();
  const calls = [1, 2].map(() => server.text('task', { url: outside.url }));
  await eventually(async () => {
    const served = await scrape();
    expect(served['berth_queue_depth{status="waiting"}']).toBe(1);
    expect(served['berth_queue_oldest_wait_seconds{status="waiting"}']).toBeGreaterThan(0);
  });
  outside.open();
  await Promise.all(calls);
  await eventually(async () => expect((await scrape())['berth_queue_depth{status="waiting"}']).toBe(0));
});

test('every metric and label value that the dashboard, the alerts and the docs name is served', async () => {
  const { panels } = JSON.parse(read('infra/grafana/berth.json'));
  const queries: string[] = [
    ...panels.flatMap(({ targets }: any) => targets),
    ...parse(read('infra/prometheus/alerts.yml')).groups[0].rules,
  ].map(({ expr }) => expr);
  const documented = read('docs/deploying.md').match(/^\| `[a-z]\w+`/gm)!;
  const series = Object.keys(await scrape());

  const selectors = [...queries, ...documented]
    .join()
    .matchAll(/\b((?:berth|mcp|process|nodejs)_\w+)(?:\{(.*?)\})?/g);
  const wanted = [...selectors].flatMap(([, name = '', matcher = '']) => {
    const [, label, values] = /^(?!job)(\w+)=~?"(.+)"$/.exec(matcher) ?? [];
    const labelled = values?.split('|').map((value) => `\\{(.*,)?${label}="${value}"`) ?? [
      '(_count)?(\\{|$)',
    ];
    return labelled.map((rest) => new RegExp(`^${name}${rest}`));
  });
  expect(wanted.length).toBeGreaterThan(queries.length);
  expect(wanted.filter((pattern) => !series.some((one) => pattern.test(one)))).toEqual([]);
});
