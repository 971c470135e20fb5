import type { GuestLimits } from '@berth/contracts';
import { EXACT_EXPORT, REMOTE_EXPORT } from '@berth/contracts/wire-names';
import { exposedServers, type JsonObject } from '@berth/mcp/runtime';
import {
  type ClientHost,
  ConnectedServer,
  RemoteServer,
  type RemoteSpec,
  WebServer,
} from '@berth/mcp-client';
import { listening } from '../node/builtins.ts';
import type { Bundle, HostedServer } from './hosted-server.ts';
import { kitServer } from './kit-server.ts';
import { reportingLateFailures } from './late-failures.ts';
import { type EntryPoint, exportedServer } from './sdk/exported.ts';
import { offerStdio } from './sdk/stdio.ts';

/** How long a module may go on loading after it has connected, or take to connect though it exports a server. */
const GRACE_MS = 100;
/** The part of the start-up time after which waiting ends, so that the reason given is ours and not a timeout. */
const WAIT_FRACTION = 0.8;

const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), ms));

/** Resolves when the server connects itself, to stdin or to a port. Rejects if its `main()` fails first. */
function ownConnection(): { connected: Promise<EntryPoint>; failed: Promise<never> } {
  const { promise: connected, resolve } = Promise.withResolvers<EntryPoint>();
  offerStdio(resolve);
  void listening.then((port) =>
    resolve(async (request) => (await import('cloudflare:node')).handleAsNodeRequest(port, request)),
  );
  const failed = new Promise<never>((_resolve, reject) =>
    addEventListener('unhandledrejection', ({ reason }) => reject(reason), { once: true }),
  );
  failed.catch(() => {});
  return { connected, failed };
}

async function open(entryPoint: EntryPoint, slug: string, host: ClientHost): Promise<HostedServer> {
  if (typeof entryPoint !== 'function') return await ConnectedServer.open(entryPoint, slug, host);
  const server = new WebServer(entryPoint, slug, host);
  await server.opened;
  return server;
}

/**
 * Loads the tenant's entry module and adapts whatever kind of server it turns out to hold. An SDK server is
 * met at stdin, a port or a fetch handler, because those stay the same across SDK releases and bundlers.
 */
export async function loadServer(
  bundle: Bundle,
  slug: string,
  host: ClientHost,
  limits: GuestLimits,
): Promise<HostedServer> {
  const timeoutMs = limits.startup_ms * WAIT_FRACTION;
  const giveUpAt = Date.now() + timeoutMs;
  const { connected, failed } = ownConnection();
  const loading = bundle.load();
  // A program may wait at its top level for as long as it serves.
  const exports = await Promise.race([loading, connected.then(() => after(GRACE_MS)).then(() => ({}))]);
  const remote = (exports as JsonObject)[REMOTE_EXPORT] as RemoteSpec | undefined;
  if (remote) return new RemoteServer(remote, slug, host, timeoutMs, limits.state_idle_ms * WAIT_FRACTION);
  if (exposedServers(exports).length > 0)
    return { ...kitServer(exports, slug, host), keepsNumbersExact: EXACT_EXPORT in exports };

  const exported = exportedServer(exports, host);
  const waits = bundle.facts.connectsItself && exported?.likelihood !== 'certain';
  const own = waits
    ? await Promise.race([
        connected,
        failed,
        after(exported?.likelihood === 'likely' ? GRACE_MS : giveUpAt - Date.now()),
      ])
    : undefined;
  const entryPoint = own ?? (await exported?.connect());
  if (entryPoint)
    return reportingLateFailures(await open(entryPoint, slug, { ...host, tellsCaller: true }), loading);
  if (!waits) return kitServer(exports, slug, host);
  throw new Error(
    'It exports no server and connected none. Add `await server.connect(new StdioServerTransport());` to the entry module, or export a fetch handler.',
  );
}
