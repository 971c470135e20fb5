import { createHmac, createPrivateKey } from 'node:crypto';
import type { JWKS } from 'oidc-provider';
import type { Keys } from '../../../core/dependencies.ts';

/** What comes before the 32-byte seed in an Ed25519 key's PKCS #8 form. */
const ED25519_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

const derive = ({ signingKey }: Keys, purpose: string) =>
  createHmac('sha256', signingKey).update(`oauth ${purpose}`).digest();

export const cookieKey = (keys: Keys) => derive(keys, 'cookies');

/** Berth signs nothing with this key, but without one oidc-provider would use a publicly known key. */
export function signingKeys(keys: Keys): JWKS {
  const key = Buffer.concat([ED25519_HEADER, derive(keys, 'signing')]);
  return { keys: [createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' })] };
}
