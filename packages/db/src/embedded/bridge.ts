import type { Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { encode, MessageReader, typeOf } from './wire.ts';

const AUTHENTICATED = Buffer.concat([encode('R', '\0\0\0\0'), encode('Z', 'I')]);
const LISTENING = encode('C', 'LISTEN\0');
const IDLE = encode('Z', 'I');
/** Executing a portal that does not exist fails first; else Sync would commit a statement outside BEGIN. */
const ABANDON = Buffer.concat([
  encode('E', 'abandoned\0\0\0\0\0'),
  encode('S', ''),
  encode('Q', 'ROLLBACK\0'),
]);
/** Simple query, sync and flush: the messages after which a client waits for an answer. */
const ENDS_A_TURN = new Set(['Q', 'S', 'H']);

/** Hooks run between transactions, while the connection has the session to itself. */
export interface SessionHooks {
  beforeTransaction(): Promise<void>;
  afterTransaction(): Promise<void>;
}

/**
 * Lets many connections share PGlite's one session. A connection owns the session from its first
 * message until the database reports itself idle, so transactions never interleave.
 */
export class Bridge {
  readonly #listeners = new Set<Socket>();
  #queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly database: PGlite,
    private readonly hooks: SessionHooks,
  ) {}

  async exclusively(work: () => Promise<void>): Promise<void> {
    const release = await this.#acquire();
    await work().finally(release);
  }

  serve(client: Socket): void {
    const reader = new MessageReader('client');
    let greeted = false;
    let gathered: Buffer[] = [];
    let release: (() => void) | undefined;
    let turns = Promise.resolve();

    const takeTurn = async (messages: Buffer) => {
      if (!release) {
        release = await this.#acquire();
        await this.hooks.beforeTransaction();
      }
      if (await this.#execute(messages, client)) {
        await this.hooks.afterTransaction();
        release();
        release = undefined;
      }
    };

    client.on('data', (chunk: Buffer) => {
      for (const message of reader.read(chunk)) {
        if (!greeted) {
          greeted = true;
          client.write(AUTHENTICATED);
        } else if (typeOf(message) === 'X') {
          client.end();
        } else {
          gathered.push(message);
          if (!ENDS_A_TURN.has(typeOf(message))) continue;
          const messages = Buffer.concat(gathered);
          gathered = [];
          turns = turns.then(() => takeTurn(messages));
        }
      }
    });
    client.on('error', () => client.destroy());
    client.on('close', () => {
      this.#listeners.delete(client);
      turns = turns.then(() => (release ? takeTurn(ABANDON) : undefined));
    });
  }

  async #acquire(): Promise<() => void> {
    const before = this.#queue;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#queue = promise;
    await before;
    return resolve;
  }

  /** Resolves to whether the session is idle again. */
  async #execute(messages: Buffer, client: Socket): Promise<boolean> {
    const reader = new MessageReader('server');
    const answer: Buffer[] = [];
    await this.database.execProtocolRawStream(messages, {
      onRawData: (data) => {
        // `data` is a view of memory that PGlite is about to reuse.
        for (const message of reader.read(Buffer.from(data))) {
          if (typeOf(message) === 'A') {
            for (const listener of this.#listeners) listener.write(message);
          } else {
            if (message.equals(LISTENING) && !client.destroyed) this.#listeners.add(client);
            answer.push(message);
          }
        }
      },
    });
    if (client.writable) client.write(Buffer.concat(answer));
    return answer.at(-1)?.equals(IDLE) ?? false;
  }
}
