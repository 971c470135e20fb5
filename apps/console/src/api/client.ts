import { ApiClient, type Arguments, type ItemOf, type ListRoute, type ReplyOf } from '@berth/api-client';
import type { CSRF_HEADER, OwnChange, Page, Problem, Route } from '@berth/contracts';
import { useQuery, type UseQueryOptions } from '@tanstack/react-query';
import { ApiError, isUnanswered, NOT_MADE, nullOn, ReplyLost, UNKNOWN } from './errors.ts';
import { BERTH_URL } from './public-path.ts';

/** Without it, a request that hangs would stop a live view for good and show no error. */
const TIMEOUT_MS = 30_000;
const CSRF: typeof CSRF_HEADER = 'berth-csrf-token';

/** They leave no entry in the audit log, so it cannot tell whether they ran. */
const UNRECORDED = new Set<Route>([
  'POST /v1/projects/:pid/sql',
  'POST /v1/projects/:pid/servers/:slug/remote/check',
  'POST /v1/projects/:pid/webhooks/:id/test',
  'POST /v1/tenants/:tid/webhooks/:id/test',
]);
/** A request may still be running when its connection breaks. */
const PAUSES_MS = [0, 500, 1500];

export const newTraceId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );

/** A slug can be given to something new, so what was read under one is not kept once its view has closed. */
const gcTimeOf = (route: Route) => (route.includes(':slug') ? { gcTime: 0 } : {});

/** The inspector's calls may be refused in JSON-RPC's form. */
type Refusal = Partial<Problem> & { error?: { message?: string } };

export type Options<Data> = Omit<UseQueryOptions<Data>, 'queryKey' | 'queryFn'> & {
  /** When it changes, the same request has another answer. */
  edition?: string;
};
type QueryArguments<R extends Route, Bound, Data> = [...Arguments<R, Bound>, options?: Options<Data>];

/** A list that is read a page at a time. `key` holds all that `load` depends on. */
export interface Pages<Item> {
  key: unknown[];
  gcTime?: number;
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

  override send<R extends Route>(route: R, ...input: Arguments<R, Bound>): Promise<ReplyOf<R>> {
    const isKnown = Boolean(this.caller.token || this.caller.csrfToken);
    return isKnown && !route.startsWith('GET ')
      ? this.change(newTraceId(), route, ...input)
      : super.send(route, ...input);
  }

  /** If no reply comes, the request's trace id is looked up in the audit log, to learn whether it ran. */
  async change<R extends Route>(
    traceId: string,
    route: R,
    ...[input]: Arguments<R, Bound>
  ): Promise<ReplyOf<R>> {
    const headers = { ...input?.headers, traceparent: `00-${traceId}-${traceId.slice(16)}-01` };
    try {
      return await super.send(route, ...([{ ...input, headers }] as Arguments<R, Bound>));
    } catch (error) {
      if (!isUnanswered(error)) throw error;
      const change = UNRECORDED.has(route) ? undefined : await this.#awaitChange(traceId);
      // A deletion's reply is empty, so nothing has been missed.
      if (change && route.startsWith('DELETE ')) return undefined as ReplyOf<R>;
      if (change) throw new ReplyLost(change);
      throw change === null
        ? new ApiError(0, 'No reply came, and Berth has not made this change so far. Try again.', {
            code: NOT_MADE,
          })
        : new ApiError(0, `No reply came, so this may or may not have been done. ${error.message}`, {
            code: UNKNOWN,
          });
    }
  }

  /** What the caller's request with this trace id changed. Null for nothing. */
  async changeOf(trace_id: string): Promise<OwnChange | null> {
    const { data } = await new Api(this.caller).send('GET /v1/me/changes', { query: { trace_id } });
    return data.at(-1) ?? null;
  }

  /** Undefined if Berth cannot be asked. */
  async #awaitChange(traceId: string): Promise<OwnChange | null | undefined> {
    let change;
    for (const pause of PAUSES_MS) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      change = await this.changeOf(traceId).catch(() => undefined);
      if (change) break;
    }
    return change;
  }

  useQuery<R extends Route>(route: R, ...given: QueryArguments<R, Bound, ReplyOf<R>>) {
    // Whatever its method, a query changes nothing, so there is nothing to ask about if no reply comes.
    return useQuery(
      this.#query<R, ReplyOf<R>>('reply', route, given, (input) => super.send(route, ...input)),
    );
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
      ...gcTimeOf(route),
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
    const queryKey = [form, route, { ...this.bound, ...input }, options?.edition];
    return { ...gcTimeOf(route), ...options, queryKey, queryFn: () => load([input] as Arguments<R, Bound>) };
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
