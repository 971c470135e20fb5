import { createHmac, hash } from 'node:crypto';
import { EncryptJWT, errors, jwtDecrypt } from 'jose';

/** Encrypts text under the master key. What was sealed for one purpose does not open for another. */
export class Sealer {
  /** All that is sealed under the present key starts with this. */
  readonly prefix: string;
  readonly #header;

  /** `oldKeys` only decrypt. */
  constructor(
    private readonly key: Buffer,
    private readonly oldKeys: Buffer[] = [],
  ) {
    this.#header = { alg: 'dir', enc: 'A256GCM', kid: hash('sha256', key, 'base64url').slice(0, 8) };
    this.prefix = `${Buffer.from(JSON.stringify(this.#header)).toString('base64url')}.`;
  }

  /** A key for another purpose, which changes with the master key. */
  derive(purpose: string): Buffer {
    return createHmac('sha256', this.key).update(purpose).digest();
  }

  seal(purpose: string, text: string, lifetimeMs?: number): Promise<string> {
    const exp = lifetimeMs && Math.ceil((Date.now() + lifetimeMs) / 1000);
    return new EncryptJWT({ text, aud: purpose, exp }).setProtectedHeader(this.#header).encrypt(this.key);
  }

  /** Undefined if it has expired or been altered, or was sealed under a key that we lack. */
  async unseal(purpose: string, sealed: string): Promise<string | undefined> {
    for (const key of [this.key, ...this.oldKeys]) {
      try {
        return (await jwtDecrypt<{ text: string }>(sealed, key, { audience: purpose })).payload.text;
      } catch (error) {
        if (!(error instanceof errors.JOSEError)) throw error;
      }
    }
    return undefined;
  }
}
