import type { JsonObject } from '@berth/contracts';
import { createRequestStateCodec, type RequestStateCodec } from '@modelcontextprotocol/server';
import type { Continuation } from '../../../calls/server-call.ts';
import { digestOf } from '../../../core/digest.ts';
import { type AuthenticatedRequest, ownerOf } from '../callers.ts';

type Verify = (state: string) => Promise<[string, Continuation]>;

const bindingOf = (
  authenticated: AuthenticatedRequest,
  method: string,
  { name, uri, arguments: input }: JsonObject,
) => digestOf(ownerOf(authenticated), method, name ?? uri, input ?? {});

/**
 * Signs the state by which a client's retry with answers finds its call. It is valid only for the same
 * caller, server and request.
 */
export class RequestStates {
  readonly #codec: RequestStateCodec<[binding: string, continuation: Continuation]>;

  constructor(key: Buffer, lifeMs: number) {
    this.#codec = createRequestStateCodec({ key, ttlSeconds: Math.ceil(lifeMs / 1000) });
  }

  mint(
    authenticated: AuthenticatedRequest,
    method: string,
    params: JsonObject,
    continuation: Continuation,
  ): Promise<string> {
    return this.#codec.mint([bindingOf(authenticated, method, params), continuation]);
  }

  async open(
    authenticated: AuthenticatedRequest,
    method: string,
    params: JsonObject,
    state: unknown,
  ): Promise<Continuation | undefined> {
    if (typeof state !== 'string') return undefined;
    // Its second argument is needed only by the codec's own binding, which wants a context of the SDK's.
    const [binding, continuation] = await (this.#codec.verify as Verify)(state).catch(() => []);
    return binding === bindingOf(authenticated, method, params) ? continuation : undefined;
  }
}
