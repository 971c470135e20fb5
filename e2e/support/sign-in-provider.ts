import { hash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { type MockServer, mockServer } from './mock-server.ts';
import type { Visitor } from './people.ts';

export const CLIENT_SECRET = 'a-secret-of-the-provider';

export interface SignInProvider extends MockServer {
  /** The body of `PUT …/provider`. */
  settings: object;
  /** What the provider does when a browser arrives at `url`. Resolves to where it sends it back. */
  approve(url: string, claims: object): string;
  /** There and back. Resolves to where Berth then sends the browser. */
  signIn(visitor: Visitor, claims: object, request?: object): Promise<string>;
}

/** A company's OpenID Connect provider, which checks the client's secret and PKCE. */
export async function signInProvider(host?: string): Promise<SignInProvider> {
  const { privateKey, publicKey } = await generateKeyPair('RS256');
  const keys = [await exportJWK(publicKey)];
  const codes = new Map<string, { claims: object; challenge: string | null }>();

  async function answer(path: string | undefined, form: URLSearchParams): Promise<object> {
    if (path === '/jwks') return { keys };
    if (path !== '/token') {
      return {
        issuer: server.url,
        authorization_endpoint: `${server.url}/authorize`,
        token_endpoint: `${server.url}/token`,
        jwks_uri: `${server.url}/jwks`,
        token_endpoint_auth_methods_supported: ['client_secret_post'],
      };
    }
    const approved = codes.get(form.get('code')!);
    const challenge = hash('sha256', form.get('code_verifier')!, 'base64url');
    if (approved?.challenge !== challenge || form.get('client_secret') !== CLIENT_SECRET)
      return { error: 'invalid_grant' };
    const id_token = await new SignJWT({ iss: server.url, aud: 'berth', ...approved.claims })
      .setProtectedHeader({ alg: 'RS256' })
      .setIssuedAt()
      .setExpirationTime('5m')
      .sign(privateKey);
    return { access_token: 'unused', token_type: 'Bearer', id_token };
  }

  const server: MockServer = await mockServer((request, response) => {
    void text(request)
      .then((body) => answer(request.url, new URLSearchParams(body)))
      .then((body) =>
        response
          .writeHead('error' in body ? 400 : 200, { 'content-type': 'application/json' })
          .end(JSON.stringify(body)),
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
    approve,
    async signIn(visitor, claims, request = {}) {
      const { url } = (await visitor.api('POST', '/v1/sign-in/provider', request)).body;
      return (await visitor.api('GET', approve(url, claims))).headers.get('location')!;
    },
  };
}
