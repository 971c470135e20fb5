import { hash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { type MockServer, mockServer } from './mock-server.ts';
import type { Visitor } from './people.ts';

export const CLIENT_SECRET = 'a-secret-of-the-provider';

export interface SignInProvider extends MockServer {
  /** The body of `PUT …/provider`. */
  settings: object;
  /** A token of its own, for the audience `berth`. */
  sign(claims: object): Promise<string>;
  /** What the provider does when a browser arrives at `url`. Resolves to where it sends it back. */
  approve(url: string, claims: object): string;
  /** There and back. Resolves to where Berth then sends the browser. */
  signIn(visitor: Visitor, claims: object, request?: object): Promise<string>;
}

/** How a provider departs from the plainest one. Paths are below its origin. */
export interface Habits {
  /** The one address, with its query, that serves its metadata. */
  discovery?: string;
  issuer?: string;
  /** Its endpoints have this query, and need it. */
  policy?: string;
  /** Its userinfo endpoint's claims, or the status with which that fails. */
  userinfo?: object | number;
  omitsAccessToken?: boolean;
  metadata?: object;
}

/** A company's OpenID Connect provider, which checks the client's secret and PKCE. */
export async function signInProvider(host?: string, habits: Habits = {}): Promise<SignInProvider> {
  const { discovery = '/.well-known/openid-configuration', issuer = '', policy = '', userinfo } = habits;
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const keys = [await exportJWK(publicKey)];
  const codes = new Map<string, { claims: object; challenge: string | null }>();

  const sign = (claims: object) =>
    new SignJWT({ iss: server.url + issuer, aud: 'berth', ...claims })
      .setProtectedHeader({ alg: 'ES256' })
      .setIssuedAt()
      .setExpirationTime('5m')
      .sign(privateKey);

  async function answer(path: string | undefined, form: URLSearchParams): Promise<[number, object?]> {
    if (path === `/jwks${policy}`) return [200, { keys }];
    if (path === '/userinfo') return typeof userinfo === 'number' ? [userinfo] : [200, userinfo];
    if (path === discovery) {
      return [
        200,
        {
          issuer: server.url + issuer,
          authorization_endpoint: `${server.url}/authorize${policy}`,
          token_endpoint: `${server.url}/token${policy}`,
          jwks_uri: `${server.url}/jwks${policy}`,
          userinfo_endpoint: userinfo && `${server.url}/userinfo`,
          token_endpoint_auth_methods_supported: ['client_secret_post'],
          id_token_signing_alg_values_supported: ['ES256'],
          ...habits.metadata,
        },
      ];
    }
    if (path !== `/token${policy}`) return [404];
    const approved = codes.get(form.get('code')!);
    const challenge = hash('sha256', form.get('code_verifier')!, 'base64url');
    if (approved?.challenge !== challenge || form.get('client_secret') !== CLIENT_SECRET)
      return [400, { error: 'invalid_grant' }];
    const access_token = habits.omitsAccessToken ? undefined : 'opaque';
    return [200, { access_token, token_type: 'Bearer', id_token: await sign(approved.claims) }];
  }

  const server: MockServer = await mockServer((request, response) => {
    void text(request)
      .then((body) => answer(request.url, new URLSearchParams(body)))
      .then(([status, body]) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      );
  }, host);

  function approve(url: string, claims: object): string {
    const asked = new URL(url).searchParams;
    const code = randomUUID();
    codes.set(code, {
      claims: { nonce: asked.get('nonce'), ...claims },
      challenge: asked.get('code_challenge'),
    });
    return `${asked.get('redirect_uri')}?code=${code}&state=${asked.get('state')}`;
  }

  return {
    ...server,
    settings: { name: 'Acme ID', issuer: server.url, client_id: 'berth', client_secret: CLIENT_SECRET },
    sign,
    approve,
    async signIn(visitor, claims, request = {}) {
      const { url } = (await visitor.api('POST', '/v1/sign-in/provider', request)).body;
      return (await visitor.api('GET', approve(url, claims))).headers.get('location')!;
    },
  };
}
