import { z } from 'zod';

/**
 * A function's call is a call like any other, with these notifications coming out and `Feed` going in. Each
 * body moves only when its reader asks, so neither is ever held whole. Links, routing, cancellation and the
 * watchdog then exist only once.
 */
export interface FunctionRequest {
  [field: string]: unknown;
  method: string;
  url: string;
  headers: [string, string][];
  hasBody: boolean;
}

export const ResponseHead = z.object({
  status: z.int().min(200).max(599),
  headers: z.array(z.tuple([z.string(), z.string()])),
});
export type ResponseHead = z.infer<typeof ResponseHead>;

export type Feed =
  /** The next part of the request's body, in base64. Null ends it. */
  | { chunk: string | null }
  /** This many more bytes of the response may be sent. */
  | { room: number };

/** Carries messages into a running call. They only ever answer its notifications, so none comes too early. */
export interface Inlet {
  feed?: (message: Feed) => void;
}
