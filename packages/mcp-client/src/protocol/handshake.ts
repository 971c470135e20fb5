import { type JsonObject, type Manifest, McpError } from '@berth/mcp/runtime';
import { CLIENT, CLIENT_CAPABILITIES, type Peer } from './peer.ts';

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

/**
 * On a stream, the older opening goes first: an old server may ignore the newer. A fetch handler always
 * answers, and without a session it can ask questions and announce changes only in the newer revision.
 */
export async function handshake(peer: Peer, slug: string, isHttp: boolean): Promise<ServerDescription> {
  const { serverInfo, instructions, capabilities } = await (isHttp
    ? discover(peer).catch(() => initialize(peer))
    : initialize(peer).catch((refusal: unknown) =>
        refusal instanceof McpError
          ? discover(peer).catch(() => Promise.reject(refusal))
          : Promise.reject(refusal),
      ));
  return {
    info: { name: slug, version: '0.0.0', ...(serverInfo as object | undefined) },
    ...(typeof instructions === 'string' && { instructions }),
    capabilities: (capabilities ?? {}) as JsonObject,
  };
}
