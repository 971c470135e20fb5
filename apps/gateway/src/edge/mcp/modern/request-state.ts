import { createRequestStateCodec, type RequestStateCodec } from '@modelcontextprotocol/server';
import type { Continuation, ServerCall } from '../../../calls/server-call.ts';
import { digestOf } from '../../../core/digest.ts';
import { type AuthenticatedRequest, ownerOf } from '../callers.ts';

type Verify = (state: string) => Promise<[string, Continuation]>;

const bindingOf = (caller: AuthenticatedRequest, { method, params }: ServerCall['request']) =>
  digestOf(ownerOf(caller), method, params.name ?? params.uri, params.arguments ?? {});

/**
 * Signs the state by which a client's retry with answers finds its call. It is valid only for the same
 * caller, server and request.
 */
export class RequestStates {
  readonly #codec: RequestStateCodec<[binding: string, continuation: Continuation]>;

  constructor(key: Buffer, lifeMs: number) {
    this.#codec = createRequestStateCodec({ key, ttlSeconds: Math.ceil(lifeMs / 1000) });
  }

  mint(caller: AuthenticatedRequest, { request }: ServerCall, continuation: Continuation): Promise<string> {
    return this.#codec.mint([bindingOf(caller, request), continuation]);
  }

  async open(
    caller: AuthenticatedRequest,
    { request }: ServerCall,
    state: unknown,
  ): Promise<Continuation | undefined> {
    if (typeof state !== 'string') return undefined;
    // The cast omits `verify`'s second argument, an SDK context that only the codec's own binding needs.
    const [binding, continuation] = await (this.#codec.verify as Verify)(state).catch(() => []);
    return binding === bindingOf(caller, request) ? continuation : undefined;
  }
}
