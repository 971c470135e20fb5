import { createCipheriv, createDecipheriv, hkdfSync } from 'node:crypto';

const ALGORITHM = 'aes-256-gcm';
const TAG_BYTES = 16;

export type Side = 'caller' | 'worker';

/** One direction of a connection. Frames are numbered, so a dropped, repeated or reordered frame fails to decrypt. */
class Direction {
  readonly #nonce = Buffer.alloc(12);
  #count = 0;

  constructor(readonly key: Buffer) {}

  nextNonce(): Buffer {
    this.#nonce.writeUIntBE(this.#count++, 6, 6);
    return this.#nonce;
  }
}

/** Encrypts a link's frames, with keys that no other connection has. */
export class FrameCipher {
  readonly #out: Direction;
  readonly #in: Direction;

  /** `session` holds a random value from each end. */
  constructor(key: Buffer, session: string, side: Side) {
    const from = (sender: Side) =>
      new Direction(Buffer.from(hkdfSync('sha256', key, session, `frames of the ${sender}`, 32)));
    this.#out = from(side);
    this.#in = from(side === 'caller' ? 'worker' : 'caller');
  }

  seal(text: string): Buffer {
    const cipher = createCipheriv(ALGORITHM, this.#out.key, this.#out.nextNonce());
    return Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  }

  /** Throws if the frame is not the next one from the other end. */
  open(frame: Buffer): string {
    const decipher = createDecipheriv(ALGORITHM, this.#in.key, this.#in.nextNonce(), {
      authTagLength: TAG_BYTES,
    });
    const text = decipher.setAuthTag(frame.subarray(-TAG_BYTES)).update(frame.subarray(0, -TAG_BYTES));
    decipher.final();
    return text.toString();
  }
}
