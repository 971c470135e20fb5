import type { JsonObject, Reply } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { LiveServer } from '../servers/live-server.ts';
import { shapesOf } from '../servers/policy/tool-shapes.ts';
import type { Backend, Call } from './call.ts';
import type { ListMethod } from './lists.ts';

/** Kinds register their backends at start-up, so that the pipeline imports no kind. */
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

  /** A list as the server's policy shows it to this caller. */
  async offered(call: Call, method: ListMethod): Promise<JsonObject[] | Reply> {
    const { server, request } = call;
    const items = await this.of(server).list(call, method);
    return method === 'tools/list' && Array.isArray(items)
      ? shapesOf(server).offered(items, request.caller)
      : items;
  }
}
