import { ApiClient, type Arguments, type ItemOf, type ListRoute, type ReplyOf } from '@berth/api-client';
import type { CSRF_HEADER, Diagnostic, Page, Problem, Route } from '@berth/contracts';
import { useQuery, type UseQueryOptions } from '@tanstack/react-query';
import { BERTH_URL } from './public-path.ts';

/** Without it, a request that hangs would stop a live view for good and show no error. */
const TIMEOUT_MS = 30_000;
const CSRF: typeof CSRF_HEADER = 'berth-csrf-token';

export class ApiError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;
  readonly code: string | undefined;
  readonly errors: Diagnostic[];

  constructor(status: number, message: string, { code, errors = [] }: Partial<Problem> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.errors = errors;
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.status === status;

export const hasCode = (error: unknown, code: string) => error instanceof ApiError && error.code === code;

/** For a request whose refusal with this status only means that there is nothing. */
export const nullOn = (status: number) => (error: unknown) => {
  if (hasStatus(error, status)) return null;
  throw error;
};

/** The inspector's calls may be refused in JSON-RPC's form. */
type Refusal = Partial<Problem> & { error?: { message?: string } };

type Options<Data> = Omit<UseQueryOptions<Data>, 'queryKey' | 'queryFn'>;
type QueryArguments<R extends Route, Bound, Data> = [...Arguments<R, Bound>, options?: Options<Data>];

/** A list that is read a page at a time. `key` holds all that `load` depends on. */
export interface Pages<Item> {
  key: unknown[];
  load: (cursor: string | undefined) => Promise<Page<Item>>;
}

/**
 * The management API, as one caller sees it. Without a token, the browser's cookie identifies the caller.
 * Its hooks cache a reply under its route and input, so views that ask the same thing share it.
 */
export class Api<Bound extends string = never> extends ApiClient<Bound> {
  constructor(
    private readonly caller: { token?: string; csrfToken?: string | null } = {},
    private readonly bound?: Record<Bound, string>,
  ) {
    const headers = { authorization: caller.token && `Bearer ${caller.token}`, [CSRF]: caller.csrfToken };
    super({ url: BERTH_URL, headers, timeoutMs: TIMEOUT_MS, bound });
  }

  /** The same caller, with these parameters filled in. */
  within<Name extends string>(bound: Record<Name, string>) {
    return new Api(this.caller, bound);
  }

  useQuery<R extends Route>(route: R, ...given: QueryArguments<R, Bound, ReplyOf<R>>) {
    return useQuery(this.#query<R, ReplyOf<R>>('reply', route, given, (input) => this.send(route, ...input)));
  }

  /** Its data is null if there is no such thing. */
  useOptional<R extends Route>(route: R, ...given: QueryArguments<R, Bound, ReplyOf<R> | null>) {
    const load = (input: Arguments<R, Bound>) => this.send(route, ...input).catch(nullOn(404));
    return useQuery(this.#query('optional', route, given, load));
  }

  /** Every item, over all pages. */
  useList<R extends ListRoute>(route: R, ...given: QueryArguments<R, Bound, ItemOf<R>[]>) {
    return useQuery(this.#query<R, ItemOf<R>[]>('list', route, given, (input) => this.list(route, ...input)));
  }

  pages<R extends ListRoute>(route: R, ...[input]: Arguments<R, Bound>): Pages<ItemOf<R>> {
    const { query } = (input ?? {}) as { query?: object };
    const from = (cursor?: string) => [{ ...input, query: { ...query, cursor } }] as Arguments<R, Bound>;
    return {
      key: [route, this.bound, input],
      load: (cursor) => this.send(route, ...from(cursor)) as Promise<Page<ItemOf<R>>>,
    };
  }

  #query<R extends Route, Data>(
    form: string,
    route: R,
    given: unknown[],
    load: (input: Arguments<R, Bound>) => Promise<Data>,
  ) {
    const [input, options] = given as [object?, Options<Data>?];
    const queryKey = [form, route, { ...this.bound, ...input }];
    return { ...options, queryKey, queryFn: () => load([input] as Arguments<R, Bound>) };
  }

  protected unreachable() {
    return new ApiError(0, 'Berth cannot be reached. Check that it is running, and your connection.');
  }

  protected refused({ status }: Response, body: unknown) {
    // A proxy in front of the gateway answers with pages of its own.
    const problem = (body ?? {}) as Refusal;
    return new ApiError(
      status,
      problem.detail ?? problem.error?.message ?? `Berth answered with status ${status}.`,
      problem,
    );
  }
}

/** For what is asked before anyone has signed in. */
export const publicApi = new Api();
