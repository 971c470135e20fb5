import { Injectable } from '@nestjs/common';
import { EncryptJWT, errors, jwtDecrypt } from 'jose';
import { Given, type Keys } from './dependencies.ts';

/** Encrypts text under the master key. What was sealed for one purpose does not open for another. */
@Injectable()
export class Sealer {
  constructor(@Given('keys') private readonly keys: Keys) {}

  seal(purpose: string, text: string, lifetimeMs?: number): Promise<string> {
    const exp = lifetimeMs && Math.ceil((Date.now() + lifetimeMs) / 1000);
    return new EncryptJWT({ text, aud: purpose, exp })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .encrypt(this.keys.sealingKey);
  }

  /** Undefined if it has expired or been altered, or was sealed under another key. */
  async unseal(purpose: string, sealed: string): Promise<string | undefined> {
    try {
      return (await jwtDecrypt<{ text: string }>(sealed, this.keys.sealingKey, { audience: purpose })).payload
        .text;
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }
}
