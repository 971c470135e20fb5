import { setTimeout as sleep } from 'node:timers/promises';
import { metricOf } from '@berth/e2e/support/cluster';
import { TestPlatform } from '@berth/e2e/support/platform';
import type { Files } from '@berth/e2e/support/sources';
import { newTenant, type Tenant } from '@berth/e2e/support/tenant';
import { eventually } from '@berth/db/testing';
import { modern, type Target } from './load.ts';
import { sum } from './report.ts';
import { familyOf, servicePids } from './usage.ts';

export type Shape = 'embedded' | 'services' | 'apart';

export const EMBEDDED = { DATABASE_URL: undefined, REDIS_URL: undefined, BERTH_MASTER_KEY: undefined };
export const UNLIMITED = { rate_limit: { per_caller_per_minute: 100_000_000 } };

/** `decorator` goes before the tool's class. */
export const echoServer = (decorator = ''): Files => ({
  'server.ts': `
    import { IsIdempotent, McpResponse, McpServer, McpTool } from '@berth/mcp';
    import { z } from 'zod';
    ${decorator} class EchoTool extends McpTool {
      schema() { return z.object({ text: z.string() }); }
      async handle({ text }) { return McpResponse.text(text); }
    }
    export default class EchoServer extends McpServer { tools = [EchoTool]; }`,
});

export interface Deployed extends Target {
  tenant: Tenant;
}

/** An ordinary `berth start`: on the embedded database, on PostgreSQL and Redis, or there as a gateway and a worker. */
export class Berth {
  #expectedTraces = 0;

  private constructor(
    readonly shape: Shape,
    readonly gateway: TestPlatform,
    readonly nodes: TestPlatform[],
  ) {}

  static async start(shape: Shape, running: AsyncDisposableStack, more = {}): Promise<Berth> {
    const settings = { BERTH_LOG_LEVEL: 'warn', ...(shape === 'embedded' && EMBEDDED), ...more };
    const gateway = running.adopt(await TestPlatform.create(settings), (node) => node.remove());
    if (shape !== 'apart') return new Berth(shape, gateway, [await gateway.start()]);
    const worker = running.adopt(await gateway.sibling(), async (node) => {
      await node.stop();
    });
    await Promise.all([gateway.start({}, '--role', 'gateway'), worker.start({}, '--role', 'worker')]);
    await eventually(async () => {
      if ((await metricOf(gateway, 'berth_workers')) !== 1) throw new Error('The gateway found no worker.');
    });
    return new Berth(shape, gateway, [gateway, worker]);
  }

  pids(): number[] {
    return [
      ...this.nodes.flatMap(({ pid }) => familyOf(pid)),
      ...(this.shape === 'embedded' ? [] : servicePids()),
    ];
  }

  /** To be called with an ordinary token. */
  async deploy(files: Files, settings: object = UNLIMITED, owner?: Tenant): Promise<Deployed> {
    const tenant = owner ?? (await newTenant(this.gateway));
    const { url } = await tenant.deploy(files, settings);
    const { token } = await tenant.newToken(['mcp']);
    return { tenant, ...modern(url.replace('localhost', '127.0.0.1'), { authorization: `Bearer ${token}` }) };
  }

  /** Resolves when the traces of so many more requests are stored. */
  async settled(requests: number): Promise<void> {
    this.#expectedTraces += requests;
    const count = async (what: string) =>
      sum(await Promise.all(this.nodes.map((node) => metricOf(node, `berth_traces_${what}_total`))));
    for (;;) {
      if ((await count('dropped')) !== 0) throw new Error('Traces were dropped, so this run does not count.');
      if ((await count('stored')) >= this.#expectedTraces) return;
      await sleep(100);
    }
  }
}
