import { type JsonObject, type Manifest, McpError } from '@berth/mcp/runtime';
import { CLIENT, CLIENT_CAPABILITIES, type Peer } from './peer.ts';

const IGNORED_MS = 500;

export type ServerDescription = Pick<Manifest, 'info' | 'instructions' | 'capabilities'>;

async function initialize(peer: Peer): Promise<JsonObject> {
  peer.isModern = false;
  const result = await peer.request('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: CLIENT_CAPABILITIES,
    clientInfo: CLIENT,
  });
  await peer.notify('notifications/initialized');
  return result;
}

async function discover(peer: Peer): Promise<JsonObject> {
  peer.isModern = true;
  const result = await peer.request('server/discover');
  if (!Array.isArray(result.supportedVersions)) throw new McpError(0, 'The server knows no server/discover.');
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

/** Which opening is tried first. `probe` is `modern` for a server that may not answer it. */
export type Opening = 'legacy' | 'modern' | 'probe';

export async function handshake(peer: Peer, slug: string, opening: Opening): Promise<ServerDescription> {
  const { serverInfo, instructions, capabilities } = await (opening === 'legacy'
    ? initialize(peer).catch((refusal: unknown) =>
        refusal instanceof McpError
          ? discover(peer).catch(() => Promise.reject(refusal))
          : Promise.reject(refusal),
      )
    : (opening === 'probe' ? discoverUnlessIgnored : discover)(peer).catch(() => initialize(peer)));
  return {
    info: { name: slug, version: '0.0.0', ...(serverInfo as object | undefined) },
    ...(typeof instructions === 'string' && { instructions }),
    capabilities: (capabilities ?? {}) as JsonObject,
  };
}
