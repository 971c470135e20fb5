import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';

/**
 * Argon2id, with the library's costs. The password is normalised, because keyboards encode accents
 * differently.
 */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFKC'));

const dummyHash = hashPassword(randomBytes(32).toString('hex'));

/** Takes as long for an account that does not exist. */
export async function isPassword(stored: string | null | undefined, password: string): Promise<boolean> {
  return verify(stored ?? (await dummyHash), password.normalize('NFKC'));
}
