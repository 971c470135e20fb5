import 'reflect-metadata';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cannotListen } from '@berth/contracts';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { FunctionCalls } from './calls/functions/function-calls.ts';
import type { GatewayDependencies } from './core/dependencies.ts';
import { Handlers } from './core/handlers.ts';
import { guardHosts } from './core/hosts.ts';
import { acceptJson } from './core/json-body.ts';
import { Lifecycle } from './core/lifecycle.ts';
import { ProblemFilter, sendProblem } from './core/problems.ts';
import { publicPathOf, stripPublicPath } from './core/public-path.ts';
import { UnsentReplies } from './core/unsent-replies.ts';
import { serveConsole } from './edge/api/console-files.ts';
import { serveOpenApi } from './edge/api/openapi.ts';
import { Permissions } from './edge/api/permissions.ts';
import { logRequests } from './edge/api/request-log.ts';
import { serveOperations } from './edge/api/rest-routes.ts';
import { RegistryEndpoint } from './edge/catalogue/registry-endpoint.ts';
import { DataEndpoint } from './edge/data/data-endpoint.ts';
import { FunctionIngress } from './edge/functions/ingress.ts';
import { measureQueue } from './edge/health/queue-metrics.ts';
import { McpEndpoint } from './edge/mcp/endpoint.ts';
import { OAuthRoutes } from './edge/oauth/routes.ts';
import { GatewayModule } from './gateway.module.ts';
import { Kinds } from './kinds/kinds.ts';
import { addressOf } from './servers/functions/addresses.ts';
import { Scripts } from './calls/scripts/scripts.ts';

const RECEIVE_MS = 300_000;
const IDLE_SWEEP_MS = 50;
const FINAL_MESSAGES_MS = 100;

export interface Gateway {
  /** A drain does not wait for connections that are upgraded to another protocol. */
  server: Server;
  /** Tells health checks that it will stop, and resolves when balancers have had time to see that. */
  giveNotice(): Promise<void>;
  /** Takes no more requests, and resolves when those under way have been answered. */
  drain(): Promise<void>;
  /** Drops whatever is still open. Tasks are left to their workers. */
  close(): Promise<void>;
}

export async function startGateway(dependencies: GatewayDependencies): Promise<Gateway> {
  const { settings, telemetry, consoleDir } = dependencies;
  const adapter = new FastifyAdapter({
    // For receiving a request. Fastify's default is to wait for ever.
    requestTimeout: Math.max(RECEIVE_MS, settings.limits.call_wall_ms),
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 200 },
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
      sendProblem(reply, error, telemetry.log),
  });
  const app = await NestFactory.create<NestFastifyApplication>(GatewayModule.given(dependencies), adapter, {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  const fastify = adapter.getInstance();
  const { operations } = app.get(Kinds);

  measureQueue(telemetry, dependencies.database.prisma);
  guardHosts(fastify, settings);
  acceptJson(fastify, settings.limits);
  logRequests(fastify, telemetry.log);
  app.get(UnsentReplies).countOn(fastify);
  app.get(Permissions).enforceOn(fastify);
  app.useGlobalFilters(new ProblemFilter(telemetry.log));
  serveOperations(fastify, operations, app.get(Handlers), telemetry.log);
  app.get(McpEndpoint).mountOn(fastify);
  app.get(OAuthRoutes).mountOn(fastify);
  app.get(RegistryEndpoint).mountOn(fastify);
  app.get(DataEndpoint).mountOn(fastify);
  await serveConsole(fastify, consoleDir, publicPathOf(settings));
  serveOpenApi(app, operations, settings.publicUrl);

  const { server } = fastify;
  app.get(FunctionIngress).mountOn(server);
  stripPublicPath(fastify, settings, (host, target) => addressOf(host, target, settings) !== undefined);
  const connections = new Set<Socket>();
  server.on('connection', (socket) =>
    connections.add(socket.once('close', () => connections.delete(socket))),
  );
  app.get(UnsentReplies).watch(connections);
  // With a listener, Node would also hand over requests that only offer an upgrade, as `h2c` clients do.
  Object.assign(server, { shouldUpgradeCallback: () => false });
  server.on('upgrade', (_request, socket) => connections.delete(socket as Socket));

  await app.listen(settings.port, settings.host).catch(async (error: NodeJS.ErrnoException) => {
    await app.close();
    throw error.syscall ? cannotListen(settings, error.code) : error;
  });

  const lifecycle = app.get(Lifecycle);
  return {
    server,
    async giveNotice() {
      lifecycle.stopping = true;
      if (settings.stopNoticeMs > 0) await sleep(settings.stopNoticeMs, undefined, { ref: false });
    },
    async drain() {
      server.close();
      lifecycle.beginDraining();
      // Scripts get half of the drain to finish. Then each stops between two calls, for another gateway to resume.
      const scripts = app.get(Scripts);
      setTimeout(() => void scripts.handOver(), settings.limits.drain_ms / 2).unref();
      // A kept-alive connection stays open after its last reply unless it is closed for the client.
      server.closeIdleConnections();
      while (connections.size > 0) {
        await sleep(IDLE_SWEEP_MS);
        server.closeIdleConnections();
        // Proxies open spare connections, and Node does not count one as idle until it has been used.
        for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
      }
      await Promise.all([app.get(FunctionCalls).settled(), scripts.handOver()]);
    },
    async close() {
      if (lifecycle.beginClosing()) await sleep(FINAL_MESSAGES_MS);
      server.closeAllConnections();
      await app.close();
    },
  };
}
