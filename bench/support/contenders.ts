import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from '@berth/e2e/support/http';
import { freePort, TestPlatform } from '@berth/e2e/support/platform';
import { descendantsOf } from '@berth/e2e/support/processes';
import { MODERN_CALLS, type Target } from './load.ts';

export interface Contender extends Target {
  name: string;
  /** Every process whose CPU counts. */
  pids(): number[];
  /** Resolves when the work that these calls caused is done. */
  settled?(calls: number): Promise<void>;
}

const ECHO_SERVER = `
import { McpResponse, McpServer, McpTool } from '@berth/mcp';
import { z } from 'zod';
class EchoTool extends McpTool {
  schema() { return z.object({ text: z.string() }); }
  async handle({ text }) { return McpResponse.text(text); }
}
export default class EchoServer extends McpServer { tools = [EchoTool]; }`;

export async function startPlain(
  name: string,
  file: string,
  running: AsyncDisposableStack,
): Promise<Contender> {
  const port = await freePort();
  const child = fork(new URL(`contenders/${file}`, import.meta.url), [String(port)], { execArgv: [] });
  running.defer(() => void child.kill());
  await once(child, 'message');
  return { name, url: `http://127.0.0.1:${port}/mcp`, ...MODERN_CALLS, pids: () => [child.pid ?? 0] };
}

/** Under e2e/services/main.ts, PostgreSQL and Redis are our parent's other children. */
function servicePids(): number[] {
  if (!process.env.BERTH_TEST_DATABASE_URL) return [];
  const ours = new Set([process.pid, ...descendantsOf(process.pid).map(({ pid }) => pid)]);
  return descendantsOf(process.ppid).flatMap(({ pid }) => (ours.has(pid) ? [] : [pid]));
}

/** An ordinary `berth start`, called in each era with an ordinary token. */
export async function startBerth(running: AsyncDisposableStack): Promise<Contender[]> {
  const platform = running.adopt(await TestPlatform.create(), (each) => each.remove());
  await platform.start();
  const post = async (path: string, token: string, body: object) =>
    (await request('POST', platform.url + path, token, body)).body;
  const tenant = await post('/v1/tenants', platform.adminToken, { slug: 'bench' });
  const project = `/v1/projects/${tenant.project.id}`;
  const { url } = await post(`${project}/servers`, tenant.token, {
    slug: 'echo',
    files: { 'server.ts': ECHO_SERVER },
    rate_limit: { per_caller_per_minute: 100_000_000 },
  });
  const { token } = await post(`${project}/tokens`, tenant.token, { name: 'bench', scopes: ['mcp'] });
  const params = {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  };
  const greeting = await request('POST', url, token, { jsonrpc: '2.0', id: 0, method: 'initialize', params });

  let expectedTraces = 1;
  const common = {
    url: url.replace('localhost', '127.0.0.1') as string,
    pids: () => [platform.pid, ...descendantsOf(platform.pid).map(({ pid }) => pid), ...servicePids()],
    async settled(calls: number) {
      expectedTraces += calls;
      for (;;) {
        const metrics = (await request('GET', `${platform.url}/metrics`)).body as string;
        const count = (what: string) =>
          Number(new RegExp(`^berth_traces_${what}_total (\\d+)`, 'm').exec(metrics)?.[1]);
        if (count('dropped') !== 0) throw new Error('Traces were dropped, so this run does not count.');
        if (count('stored') >= expectedTraces) return;
        await sleep(50);
      }
    },
  };
  const authorization = `Bearer ${token}`;
  return [
    {
      ...common,
      name: 'Berth, 2026-07-28',
      meta: MODERN_CALLS.meta,
      headers: { ...MODERN_CALLS.headers, authorization },
    },
    {
      ...common,
      name: 'Berth, 2025-11-25 session',
      meta: undefined,
      headers: {
        authorization,
        'mcp-protocol-version': '2025-11-25',
        'mcp-session-id': greeting.headers.get('mcp-session-id') ?? '',
      },
    },
  ];
}
