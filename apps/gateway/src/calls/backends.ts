import { Injectable } from '@nestjs/common';
import type { LiveServer } from '../servers/live-server.ts';
import type { Backend } from './call.ts';

/** Kinds register theirs as the gateway starts, so that the pipeline imports none of them. */
@Injectable()
export class Backends {
  readonly #byKind = new Map<string, Backend>();

  register(kind: string, backend: Backend): void {
    this.#byKind.set(kind, backend);
  }

  of({ kind }: LiveServer): Backend {
    const backend = this.#byKind.get(kind);
    if (!backend) throw new Error(`No backend serves the kind "${kind}".`);
    return backend;
  }
}
