import { createECDH, createPrivateKey, hash, type KeyObject } from 'node:crypto';
import { type Caller, identityOf } from '@berth/contracts';
import type { Sealer } from '@berth/db';
import { SignJWT } from 'jose';

const LIFETIME = '60s';

export interface Statement {
  /** The server's URL at Berth. Every tenant's statements have one key, so a receiver must check this. */
  issuer: string;
  audience: string;
  projectId: string;
  caller: Caller;
}

/** Signs who is calling, with a key that follows from the master key, and so is the same on every node. */
export class CallerStatements {
  readonly publicKey: Record<string, string> & { kid: string };
  readonly #privateKey: KeyObject;

  constructor(sealer: Sealer) {
    const secret = sealer.derive('caller statements');
    const curve = createECDH('prime256v1');
    curve.setPrivateKey(secret);
    const point = curve.getPublicKey();
    const jwk = {
      kty: 'EC',
      crv: 'P-256',
      x: point.toString('base64url', 1, 33),
      y: point.toString('base64url', 33),
    };
    this.publicKey = {
      ...jwk,
      use: 'sig',
      alg: 'ES256',
      kid: hash('sha256', point, 'base64url').slice(0, 16),
    };
    this.#privateKey = createPrivateKey({ key: { ...jwk, d: secret.toString('base64url') }, format: 'jwk' });
  }

  sign({ issuer, audience, projectId, caller }: Statement): Promise<string> {
    const { kind, name, email, scopes } = caller;
    return new SignJWT({ kind, name, email, scope: scopes.join(' '), project_id: projectId })
      .setProtectedHeader({ alg: 'ES256', typ: 'berth-caller+jwt', kid: this.publicKey.kid })
      .setIssuer(issuer)
      .setAudience(audience)
      .setSubject(identityOf(caller))
      .setIssuedAt()
      .setExpirationTime(LIFETIME)
      .sign(this.#privateKey);
  }
}
