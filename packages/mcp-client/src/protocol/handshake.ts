import { type JsonObject, type Manifest, McpError } from '@berth/mcp/runtime';
import { MODERN } from './connection.ts';
import { isRefusal, NoReply } from './failures.ts';
import { withoutNulls } from './repairs.ts';
import { CLIENT, CLIENT_CAPABILITIES, type Peer } from './peer.ts';

const IGNORED_MS = 500;
const IGNORED_OVER_HTTP_MS = 2000;

const INITIALIZE = { protocolVersion: '2025-11-25', capabilities: CLIENT_CAPABILITIES, clientInfo: CLIENT };
/** For a server that refuses a revision or a capability that it does not know, where it should negotiate. */
const OLDER_INITIALIZE = {
  ...INITIALIZE,
  protocolVersion: '2025-03-26',
  capabilities: { sampling: {}, roots: {} },
};

export type ServerDescription = Pick<Manifest, 'info' | 'instructions' | 'capabilities'>;

async function initialize(peer: Peer): Promise<JsonObject> {
  peer.isModern = false;
  const result = await peer.request('initialize', INITIALIZE).catch((error: unknown) => {
    const isRefused = isRefusal(error) || (error instanceof NoReply && error.status === 400);
    if (!isRefused) throw error;
    return peer.request('initialize', OLDER_INITIALIZE).catch(() => Promise.reject(error));
  });
  await peer.notify('notifications/initialized');
  return result;
}

async function discover(peer: Peer, until?: Promise<void>): Promise<JsonObject> {
  peer.isModern = true;
  const result = await peer.request('server/discover', {}, { until });
  if (!Array.isArray(result.supportedVersions) || !result.supportedVersions.includes(MODERN))
    throw new McpError(0, 'The server knows no server/discover.');
  return {
    serverInfo: (result._meta as JsonObject | undefined)?.['io.modelcontextprotocol/serverInfo'],
    ...result,
  };
}

/** An old server may ignore a method that it does not know. It answers in order, so a later request shows that. */
async function discoverUnlessIgnored(peer: Peer): Promise<JsonObject> {
  const discovery = discover(peer);
  const ignored = peer
    .request('tools/list')
    .catch(() => {})
    .then(() => new Promise((resolve) => setTimeout(resolve, IGNORED_MS)))
    .then(() => Promise.reject(new McpError(0, 'The server ignores server/discover.')));
  return await Promise.race([discovery, ignored]);
}

/** Over HTTP, only time shows that. A server of the newer revision that was just slow is asked again. */
async function discoverInTime(peer: Peer): Promise<JsonObject> {
  const late = Promise.withResolvers<void>();
  let isLate = false;
  const timer = setTimeout(() => ((isLate = true), late.resolve()), IGNORED_OVER_HTTP_MS);
  try {
    return await discover(peer, late.promise).finally(() => clearTimeout(timer));
  } catch (error) {
    if (error instanceof NoReply && error.status === 429) throw error;
    return await (isLate ? initializeOrDiscover : initialize)(peer);
  }
}

const initializeOrDiscover = (peer: Peer) =>
  initialize(peer).catch((refusal: unknown) =>
    isRefusal(refusal) ? discover(peer).catch(() => Promise.reject(refusal)) : Promise.reject(refusal),
  );

const OPENINGS = {
  legacy: initializeOrDiscover,
  modern: (peer: Peer) => discover(peer).catch(() => initialize(peer)),
  /** These two are `modern` for a server that may not answer it: on a stream, and over HTTP. */
  probe: (peer: Peer) => discoverUnlessIgnored(peer).catch(() => initialize(peer)),
  http: discoverInTime,
};
/** Which revision is tried first. */
export type Opening = keyof typeof OPENINGS;

export async function handshake(peer: Peer, slug: string, opening: Opening): Promise<ServerDescription> {
  const { serverInfo, instructions, capabilities } = await OPENINGS[opening](peer);
  peer.isOpen = true;
  const offered = withoutNulls(capabilities);
  return {
    info: { name: slug, version: '0.0.0', ...withoutNulls(serverInfo) },
    ...(typeof instructions === 'string' && { instructions }),
    // A server that declares nothing would be of no use, so it has most likely left its tools out.
    capabilities: offered.prompts || offered.resources ? offered : { tools: {}, ...offered },
  };
}
