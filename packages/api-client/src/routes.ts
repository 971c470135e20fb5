// Types only, so that zod and the schemas stay out of the console's bundle.
import type { Page, ParameterOf, Route, SchemaOf } from '@berth/contracts';
import type { z } from 'zod';

export type BodyOf<R extends Route> = z.input<SchemaOf<R, 'body'>>;
export type QueryOf<R extends Route> = z.input<SchemaOf<R, 'query'>>;
export type ReplyOf<R extends Route> = z.output<SchemaOf<R, 'reply'>>;

/** The routes that answer with a page of a list. */
export type ListRoute = { [R in Route]: ReplyOf<R> extends Page<unknown> ? R : never }[Route];
export type ItemOf<R extends Route> = ReplyOf<R> extends Page<infer Item> ? Item : never;

export interface RequestOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Lets a request of up to 64 KB outlive its page. */
  keepalive?: boolean;
  /** False for what may take longer than the client's timeout. */
  timeout?: false;
  /** For an operation that reports its progress. */
  onProgress?: (line: string) => void;
}

/** May be left out if the operation has no such part, or needs none of its fields. */
type Part<Name extends string, Value> = undefined extends Value
  ? Partial<Record<Name, Value>>
  : Partial<Value> extends Value
    ? Partial<Record<Name, Value>>
    : Record<Name, Value>;

type Input<R extends Route, Bound> = Record<Exclude<ParameterOf<R>, Bound>, string | number> &
  Part<'query', QueryOf<R>> &
  Part<'body', BodyOf<R>> &
  RequestOptions;

/** What follows the route in a call: its parameters by name, beside `query` and `body`. */
export type Arguments<R extends Route, Bound> =
  Record<never, never> extends Input<R, Bound> ? [input?: Input<R, Bound>] : [input: Input<R, Bound>];
