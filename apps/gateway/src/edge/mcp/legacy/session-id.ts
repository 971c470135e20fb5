import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { type Negotiated, NEGOTIATED_PATTERN, readNegotiated } from './negotiation.ts';

/** The contents of a session id. The id is signed, so a session needs no database row until its state changes. */
export interface SessionClaims extends Negotiated {
  id: string;
  startedAt: number;
}

const SESSION_ID = new RegExp(
  String.raw`^(([\w-]{22})\.(${NEGOTIATED_PATTERN})\.([0-9a-z]{1,11}))\.([\w-]{22})$`,
);

/** The owner is signed but not included in the id, so the id is invalid for any other caller or server. */
const sign = (key: Buffer, owner: string, claims: string) =>
  createHmac('sha256', key).update(`session ${owner} ${claims}`).digest('base64url').slice(0, 22);

export function mintSessionId(key: Buffer, owner: string, negotiated: string, now = Date.now()) {
  const claims: SessionClaims = {
    id: randomBytes(16).toString('base64url'),
    ...readNegotiated(negotiated),
    startedAt: now,
  };
  const text = `${claims.id}.${negotiated}.${now.toString(36)}`;
  return { claims, header: `${text}.${sign(key, owner, text)}` };
}

export function readSessionId(key: Buffer, owner: string, header: string): SessionClaims | undefined {
  const [, text, id = '', negotiated = '', time = '', signature = ''] = SESSION_ID.exec(header) ?? [];
  if (!text || !timingSafeEqual(Buffer.from(signature), Buffer.from(sign(key, owner, text))))
    return undefined;
  return { id, ...readNegotiated(negotiated), startedAt: Number.parseInt(time, 36) };
}
