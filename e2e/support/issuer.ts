import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { mockServer } from './mock-server.ts';

/** An identity provider of the outside world. `settings` is for a deploy. */
export async function newIssuer() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const jwks = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const mock = await mockServer((_request, response) => response.end(jwks));
  return {
    ...mock,
    settings: { identity_provider: { issuer: mock.url, audience: 'berth', jwks_uri: mock.url } },
    tokenOf: (sub: string) =>
      new SignJWT({ iss: mock.url, aud: 'berth', sub, jti: crypto.randomUUID() })
        .setExpirationTime('10m')
        .setProtectedHeader({ alg: 'ES256' })
        .sign(privateKey),
  };
}
