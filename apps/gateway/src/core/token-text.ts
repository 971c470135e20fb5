import { hash, randomBytes } from 'node:crypto';

export const hashToken = (token: string): string => hash('sha256', token);

export const TOKEN_LENGTH = 49;

/** Avoids a database lookup for text that cannot be a Berth token. */
export const isTokenShaped = (token: string): boolean =>
  token.length === TOKEN_LENGTH && token.startsWith('berth_');

export function mintToken(): { token: string; hash: string } {
  const token = `berth_${randomBytes(32).toString('base64url')}`;
  return { token, hash: hashToken(token) };
}
