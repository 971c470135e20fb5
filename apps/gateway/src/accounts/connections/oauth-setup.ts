import { PRESETS } from '@berth/connections';
import { BerthError, OAuthSettings, type SetConnection } from '@berth/contracts';
import { invalidField } from '../../core/errors.ts';
import { explainFailure, type Fetch } from '../../core/outbound.ts';

type Asked = Omit<Extract<SetConnection, { type: 'oauth' }>, 'type' | 'header' | 'parameter' | 'help'>;

export interface OAuthSetup {
  oauth: OAuthSettings;
  hosts: string[];
  /** Undefined keeps the stored secret, if the token URL and the client id are unchanged. */
  clientSecret: string | null | undefined;
}

/** Follows a remote MCP server to its authorization server, and registers there unless a client is given. */
async function discover(
  mcpUrl: string,
  asked: Asked,
  redirectUri: string,
  fetchFn: Fetch,
): Promise<Partial<Asked>> {
  // Loaded here, since most gateways never need it.
  const sdk = await import('@modelcontextprotocol/client');
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const probe = await fetchFn(mcpUrl, {
    method: 'POST',
    headers,
    body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
  });
  const challenge = sdk.extractWWWAuthenticateParams(probe);
  const found = await sdk.discoverOAuthServerInfo(mcpUrl, {
    fetchFn,
    resourceMetadataUrl: challenge.resourceMetadataUrl,
  });
  const { authorizationServerUrl, authorizationServerMetadata: metadata, resourceMetadata } = found;
  if (!metadata)
    throw invalidField(
      'mcp_url',
      'publishes no OAuth metadata. Give authorization_url, token_url and client_id.',
    );
  const resource = resourceMetadata?.resource;
  // Otherwise this server could obtain tokens that are valid at another server.
  if (resource && !sdk.checkResourceAllowed({ requestedResource: mcpUrl, configuredResource: resource }))
    throw invalidField('mcp_url', `says that it is ${resource.slice(0, 200)}. Use that URL.`);

  const offered = challenge.scope?.split(' ') ?? resourceMetadata?.scopes_supported ?? [];
  const offline = metadata.scopes_supported?.filter((scope) => scope === 'offline_access') ?? [];
  const scopes =
    asked.scopes.length > 0
      ? asked.scopes
      : [...new Set([...offered, ...(offered.length > 0 ? offline : [])])];
  const methods = metadata.token_endpoint_auth_methods_supported ?? ['client_secret_basic'];
  const endpoints = {
    authorization_url: metadata.authorization_endpoint,
    token_url: metadata.token_endpoint,
    client_auth: methods.includes('client_secret_post') ? ('post' as const) : ('basic' as const),
    // The services that have presets refuse or ignore the `resource` parameter.
    resource: asked.preset ? undefined : resource,
    scopes,
  };
  if (asked.client_id) return endpoints;
  if (!metadata.registration_endpoint)
    throw invalidField(
      'client_id',
      `is needed, because ${new URL(authorizationServerUrl).host} does not register clients. Make one there with the redirect URI ${redirectUri}`,
    );
  const method = ['client_secret_post', 'client_secret_basic', 'none'].find((each) => methods.includes(each));
  const clientMetadata = {
    client_name: 'Berth',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: method,
  };
  const client = await sdk.registerClient(authorizationServerUrl, {
    metadata,
    clientMetadata,
    scope: scopes.join(' ') || undefined,
    fetchFn,
  });
  const isBasic = (client.token_endpoint_auth_method ?? method) === 'client_secret_basic';
  return {
    ...endpoints,
    client_id: client.client_id,
    client_secret: client.client_secret ?? null,
    client_auth: isBasic ? 'basic' : 'post',
  };
}

const given = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;

/** Completes the OAuth settings that an owner gave, from a preset or by discovery. */
export async function setUpOAuth(asked: Asked, redirectUri: string, fetch: Fetch): Promise<OAuthSetup> {
  const { mcp_url, preset: name } = asked;
  const preset = name && PRESETS[name];
  const isComplete = asked.authorization_url && asked.token_url && asked.client_id;
  const found =
    mcp_url && !isComplete
      ? await discover(mcp_url, asked, redirectUri, fetch).catch((error: unknown) => {
          throw error instanceof BerthError
            ? error
            : invalidField('mcp_url', `could not be set up for OAuth: ${explainFailure(error)}`);
        })
      : {};
  const { hosts, client_secret, ...settings } = {
    authorization_url: preset?.authorization_url,
    token_url: preset?.token_url,
    hosts: mcp_url ? [new URL(mcp_url).host] : preset?.hosts,
    ...found,
    ...given(asked),
    scopes: found.scopes ?? asked.scopes,
  };
  for (const field of ['authorization_url', 'token_url'] as const)
    if (!settings[field]) throw invalidField(field, 'is needed, unless there is a preset or an mcp_url.');
  if (!settings.client_id)
    throw invalidField(
      'client_id',
      `is needed. Make a client at the service, with the redirect URI ${redirectUri}`,
    );
  if (!hosts) throw invalidField('hosts', 'is needed: the hosts that may be sent the tokens.');
  if (preset?.needsScope && settings.scopes.length === 0)
    throw invalidField('scopes', `is needed: ${name} refuses a request without any.`);
  const { data: oauth, error } = OAuthSettings.safeParse(given(settings));
  if (error)
    throw invalidField(
      'mcp_url',
      `leads to settings that cannot be used: ${error.issues[0]?.path.join('.')} ${error.issues[0]?.message}.`,
    );
  return { oauth, hosts, clientSecret: client_secret };
}
