import { formatBytes } from '@berth/contracts';
import { type Adapter, type AdapterPayload, type ClientMetadata, errors } from 'oidc-provider';
import { hashToken } from '../../../core/token-text.ts';
import type { Services } from './services.ts';

const TOKEN_ID = /^[0-9a-z]{16}$/;
const REGISTERED_ID = /^[\w-]{17,64}$/;
/** These only make sense with ID tokens, and `scope` differs from server to server. */
const IGNORED = [
  'scope',
  'default_acr_values',
  'default_max_age',
  'require_auth_time',
  'id_token_signed_response_alg',
  'sector_identifier_uri',
  'subject_type',
];

export const isTokenId = (clientId: string) => TOKEN_ID.test(clientId);

/** Adapts MCP clients' registration metadata to oidc-provider's rules, before it is validated. */
export function fitMetadata(metadata: ClientMetadata): void {
  for (const name of IGNORED) delete metadata[name];
  if (isTokenId(metadata.client_id)) return;
  const { redirect_uris: uris, grant_types: grants } = metadata;
  if (Array.isArray(grants)) {
    if (grants.includes('client_credentials') && !grants.includes('authorization_code'))
      throw new errors.InvalidClientMetadata(
        "client_credentials needs no registration: use a Berth token's id as client_id, and the token as client_secret",
      );
    metadata.grant_types = grants.filter(
      (grant) => grant === 'authorization_code' || grant === 'refresh_token',
    );
  }
  // Few clients say that they are native, and only native ones get an app's scheme or any loopback port.
  const isOnTheWeb =
    Array.isArray(uris) && uris.every((uri) => typeof uri === 'string' && uri.startsWith('https://'));
  metadata.application_type = isOnTheWeb ? 'web' : 'native';
}

/** Clients that have registered, and Berth tokens. Either way `client_secret` holds the secret's hash. */
export function clientStore({ prisma, settings: { limits } }: Services): Partial<Adapter> {
  async function tokenAsClient(id: string): Promise<AdapterPayload | undefined> {
    const token = await prisma.token.findUnique({ where: { id, revokedAt: null }, select: { hash: true } });
    if (!token) return undefined;
    return {
      client_id: id,
      client_secret: token.hash,
      grant_types: ['client_credentials'],
      response_types: [],
    };
  }

  /** Deletes the oldest unused registrations. Refusing new ones would let a flood block all registration. */
  async function makeRoom(): Promise<void> {
    const where = { allowed: false };
    const first = await prisma.registeredClient.findFirst({
      where,
      orderBy: { expiresAt: 'desc' },
      skip: limits.new_clients - 1,
      select: { expiresAt: true },
    });
    if (first)
      await prisma.registeredClient.deleteMany({ where: { ...where, expiresAt: { lte: first.expiresAt } } });
  }

  return {
    async find(id) {
      if (isTokenId(id)) return tokenAsClient(id);
      const row = REGISTERED_ID.test(id) && (await prisma.registeredClient.findUnique({ where: { id } }));
      return row ? (JSON.parse(row.metadata) as AdapterPayload) : undefined;
    },

    async upsert(id, { client_secret: secret, ...rest }) {
      const metadata = JSON.stringify({ ...rest, client_secret: secret && hashToken(secret) });
      if (Buffer.byteLength(metadata) > limits.client_metadata_bytes)
        throw new errors.InvalidClientMetadata(
          `the metadata is over the limit of ${formatBytes(limits.client_metadata_bytes)} (client_metadata_bytes)`,
        );
      await makeRoom();
      const expiresAt = new Date(Date.now() + limits.new_client_ms);
      await prisma.registeredClient.createMany({ data: { id, metadata, expiresAt } });
    },
  };
}
