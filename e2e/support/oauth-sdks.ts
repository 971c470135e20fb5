import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { MODERN } from './endpoint.ts';

const INFO = { name: 'e2e', version: '1.0.0' };

/** What an application gives the SDK: somewhere to keep things, and a way to open a browser. */
function memory(redirectUrl: string) {
  const kept: Record<string, any> = {};
  const keep = (name: string) => (value: unknown) => void (kept[name] = value);
  const provider = {
    redirectUrl,
    clientMetadata: {
      client_name: 'Desk assistant',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('opened'),
    invalidateCredentials: (name: string) => keep(name)(undefined),
  };
  return { kept, provider };
}

/** An application that knows only a server's URL. `browse` takes a person from an authorization URL to the redirect. */
export async function connectWithOAuth(
  sdk: (typeof SDKS)[number],
  url: string,
  redirectUrl: string,
  browse: (url: URL) => Promise<URL>,
) {
  const { kept, provider: authProvider } = memory(redirectUrl);
  let client!: Client | Client1;
  let finish!: (answer: URLSearchParams) => Promise<void>;

  function connect(): Promise<void> {
    if (sdk === 'SDK 1.x') {
      const transport = new Transport1(new URL(url), { authProvider });
      finish = (answer) => transport.finishAuth(answer.get('code')!);
      return (client = new Client1(INFO)).connect(transport);
    }
    const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider });
    finish = (answer) => transport.finishAuth(answer);
    const options = sdk.endsWith(MODERN) ? { versionNegotiation: { mode: { pin: MODERN } } } : {};
    return (client = new Client(INFO, options)).connect(transport);
  }

  async function authorized<T>(action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      const { opened } = kept;
      if (!opened) throw error;
      delete kept.opened;
      await finish((await browse(opened)).searchParams);
      return action();
    }
  }

  await authorized(connect);
  return {
    kept,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    text: (name: string): Promise<string> =>
      authorized(async () => ((await client.callTool({ name, arguments: {} })) as any).content[0].text),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export const SDKS = ['SDK 1.x', 'SDK 2.x on 2025-11-25', `SDK 2.x on ${MODERN}`] as const;
