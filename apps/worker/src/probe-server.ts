import { once } from 'node:events';
import { createServer, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import { requireReady } from '@berth/cluster';
import { BerthError, cannotListen, type Problem } from '@berth/contracts';
import type { WorkerDependencies } from './dependencies.ts';

export interface ProbeServer {
  server: Server;
  /** Makes `/readyz` refuse. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

type Page = [type: string, body: string];

const OK: Page = ['application/json', '{"status":"ok"}'];

function send(response: ServerResponse, status: number, [type, body]: Page): void {
  response.writeHead(status, { 'content-type': type }).end(body);
}

function refuse(response: ServerResponse, { status, code, message: detail }: BerthError): void {
  const problem: Problem = { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, code, detail };
  send(response, status, ['application/problem+json', JSON.stringify(problem)]);
}

/** The HTTP server of a worker that has no gateway beside it. */
export async function startProbeServer(dependencies: WorkerDependencies): Promise<ProbeServer> {
  const { settings, database, cluster, telemetry } = dependencies;
  let isDraining = false;

  async function pageFor(route: string): Promise<Page> {
    if (route === '/healthz') return OK;
    if (route === '/metrics') return [telemetry.metrics.contentType, await telemetry.metrics.render()];
    if (route !== '/readyz')
      throw new BerthError('not_found', 'This is a worker. Send MCP and API requests to a gateway.');
    await requireReady(isDraining, cluster.bus, database.prisma);
    return OK;
  }

  const server = createServer(({ url = '' }, response) => {
    pageFor(url.replace(/\/?(\?.*)?$/s, '')).then(
      (page) => send(response, 200, page),
      (err: unknown) => {
        if (err instanceof BerthError) return refuse(response, err);
        telemetry.log.error({ err }, 'a probe failed');
        refuse(response, new BerthError('internal', "Berth failed; the cause is in the worker's log."));
      },
    );
  });
  await once(server.listen(settings.port, settings.host), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      throw cannotListen(settings, error.code);
    },
  );
  return {
    server,
    async drain() {
      isDraining = true;
    },
    async close() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
