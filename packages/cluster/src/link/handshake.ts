import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { WorkerAddress } from '@berth/contracts';
import { LRUCache } from 'lru-cache';
import { FrameCipher, type Side } from './frame-cipher.ts';

export const PROOF_HEADER = 'berth-worker-proof';
const CLOCK_SKEW_MS = 60_000;
const CREDENTIAL = /^Berth-Link ((\d{1,15})\.[\w-]{22})\.([\w-]{43})$/;

/** The address is signed too, so that a credential sent to a forged registry entry is useless at a real worker. */
const sign = (key: Buffer, side: Side, { id, url }: WorkerAddress, challenge: string) =>
  createHmac('sha256', key)
    .update(JSON.stringify([side, id, url, challenge]))
    .digest('base64url');

function matches(given: unknown, expected: string): boolean {
  const bytes = Buffer.from(typeof given === 'string' ? given : '');
  return bytes.length === expected.length && timingSafeEqual(bytes, Buffer.from(expected));
}

/** The client's side. Each end proves that it holds the key, without sending it. */
export function startHandshake(key: Buffer, worker: WorkerAddress, now = Date.now()) {
  const challenge = `${now}.${randomBytes(16).toString('base64url')}`;
  return {
    authorization: `Berth-Link ${challenge}.${sign(key, 'caller', worker, challenge)}`,
    /** Undefined unless the worker's proof is good. */
    accept: (proof: unknown): FrameCipher | undefined => {
      const [nonce, signature] = typeof proof === 'string' ? proof.split('.') : [];
      const session = `${challenge}.${nonce}`;
      return matches(signature, sign(key, 'worker', worker, session))
        ? new FrameCipher(key, session, 'caller')
        : undefined;
    },
  };
}

/** The worker's side. The returned function gives undefined to refuse. */
export function handshakeResponder(key: Buffer, self: WorkerAddress) {
  const used = new LRUCache<string, true>({ max: 100_000, ttl: 2 * CLOCK_SKEW_MS });
  return (authorization = ''): { proof: string; cipher: FrameCipher } | undefined => {
    const [, challenge, time, signature] = CREDENTIAL.exec(authorization) ?? [];
    if (!challenge || !matches(signature, sign(key, 'caller', self, challenge))) return undefined;
    if (Math.abs(Date.now() - Number(time)) > CLOCK_SKEW_MS || used.has(challenge)) return undefined;
    used.set(challenge, true);
    const nonce = randomBytes(16).toString('base64url');
    const session = `${challenge}.${nonce}`;
    return {
      proof: `${nonce}.${sign(key, 'worker', self, session)}`,
      cipher: new FrameCipher(key, session, 'worker'),
    };
  };
}
