import {
  createSecureContext,
  getCACertificates,
  type SecureContext,
  type SecureContextOptions,
} from 'node:tls';
import { LRUCache } from 'lru-cache';

/** The TLS contexts of one sandbox. Reading a list of authorities takes milliseconds, so each is kept. */
export class TlsContexts {
  readonly #contexts = new LRUCache<string, SecureContext>({ max: 8 });

  /** `projectCa` holds PEM certificates to trust besides the usual ones. */
  constructor(private readonly projectCa: string | null) {}

  /** As in Node, a `ca` that tenant code gives replaces all the others. */
  context(options: SecureContextOptions = {}): SecureContext {
    const key = JSON.stringify(options);
    let context = this.#contexts.get(key);
    if (!context) {
      const ca = options.ca ?? (this.projectCa ? [...getCACertificates(), this.projectCa] : undefined);
      context = createSecureContext({ ...options, ca });
      this.#contexts.set(key, context);
    }
    return context;
  }
}
