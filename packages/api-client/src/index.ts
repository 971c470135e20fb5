import type { Page, Problem, Route } from '@berth/contracts';
import { PROGRESS_TYPE } from '@berth/contracts/wire-names';
import { parseExact } from '@berth/exact-json';
import type { Arguments, ItemOf, ListRoute, ReplyOf, RequestOptions } from './routes.ts';

export type { Arguments, BodyOf, ItemOf, ListRoute, QueryOf, ReplyOf } from './routes.ts';

const LARGEST_PAGE = 200;

type Query = Record<string, string | number | boolean | undefined>;
type Input = RequestOptions & { query?: Query; body?: unknown; [parameter: string]: unknown };

export interface ClientSettings<Bound extends string> {
  url: string;
  /** Those without a value are not sent. */
  headers: Record<string, string | null | undefined>;
  /** For a request whose reply the client reads itself. */
  timeoutMs?: number;
  /** Parameters that are the same in every request, and so are left out of each. */
  bound?: Record<Bound, string>;
}

/** Calls any operation of the management API by its route. A subclass words the errors for its own users. */
export abstract class ApiClient<Bound extends string = never> {
  constructor(private readonly settings: ClientSettings<Bound>) {}

  protected abstract unreachable(cause: unknown): Error;
  /** For any answer but a readable success. `body` is undefined unless it is JSON. */
  protected abstract refused(response: Response, body: unknown): Error;

  /** Escaping is not enough: a URL treats `..` as a step up, however it is spelled. */
  protected segment(value: string): string {
    if (/^\.{0,2}$/.test(value)) throw new Error(`"${value}" cannot be a name or an id.`);
    return encodeURIComponent(value);
  }

  send<R extends Route>(route: R, ...[input]: Arguments<R, Bound>): Promise<ReplyOf<R>> {
    return this.#json(route, input as Input) as Promise<ReplyOf<R>>;
  }

  /** Every item of a list, over all its pages. */
  async list<R extends ListRoute>(route: R, ...[given]: Arguments<R, Bound>): Promise<ItemOf<R>[]> {
    const input = given as Input | undefined;
    const items: ItemOf<R>[] = [];
    let cursor: string | undefined;
    do {
      const query = { ...input?.query, limit: LARGEST_PAGE, cursor };
      const page = (await this.#json(route, { ...input, query })) as Page<ItemOf<R>>;
      items.push(...page.data);
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    return items;
  }

  /** For files and streams of events: a success with its body unread. Only `signal` ends it early. */
  raw<R extends Route>(route: R, ...[input]: Arguments<R, Bound>): Promise<Response> {
    return this.#fetch(route, input as Input);
  }

  async #json(route: Route, input: Input = {}): Promise<unknown> {
    const timeoutMs = input.timeout ?? (!input.onProgress && this.settings.timeoutMs);
    const signals = [input.signal ?? [], timeoutMs ? AbortSignal.timeout(timeoutMs) : []].flat();
    const response = await this.#fetch(route, { ...input, signal: AbortSignal.any(signals) });
    if (response.status === 204) return undefined;
    if (response.headers.get('content-type')?.startsWith(PROGRESS_TYPE))
      return await this.#follow(response, input);
    const text = await response.text().catch((cause: unknown) => Promise.reject(this.unreachable(cause)));
    try {
      return parseExact(text);
    } catch {
      throw this.refused(response, undefined);
    }
  }

  async #follow(response: Response, { onProgress }: Input): Promise<unknown> {
    const reader = (response.body as ReadableStream<Uint8Array<ArrayBuffer>>)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let unfinished = ''; ;) {
      const { value } = await reader
        .read()
        .catch((cause: unknown) => Promise.reject(this.unreachable(cause)));
      if (value === undefined) throw this.unreachable(new Error('its reply broke off'));
      const lines = value.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines.filter(Boolean)) {
        const { progress, result, problem } = parseExact(line) as {
          progress?: string;
          result?: unknown;
          problem?: Problem;
        };
        if (problem) throw this.refused(new Response(null, { status: problem.status }), problem);
        if (progress === undefined) return result;
        onProgress?.(progress);
      }
    }
  }

  async #fetch(route: Route, input: Input = {}): Promise<Response> {
    const [method, pattern = ''] = route.split(' ');
    const parameters: Input = { ...this.settings.bound, ...input };
    const path = pattern.replace(/:(\w+)/g, (_match, name: string) => this.segment(String(parameters[name])));
    const url = new URL(this.settings.url + path);
    for (const [name, value] of Object.entries(input.query ?? {}))
      if (value !== undefined) url.searchParams.set(name, String(value));

    const body = JSON.stringify(input.body) as string | undefined;
    const headers = new Headers(input.headers);
    for (const [name, value] of Object.entries(this.settings.headers)) if (value) headers.set(name, value);
    if (input.onProgress) headers.set('accept', `${PROGRESS_TYPE}, application/json`);
    if (body) headers.set('content-type', 'application/json');

    const { signal, keepalive } = input;
    const response = await fetch(url, { method, headers, body, signal, keepalive }).catch((cause: unknown) =>
      Promise.reject(this.unreachable(cause)),
    );
    if (response.ok) return response;
    throw this.refused(response, await response.json().catch(() => undefined));
  }
}
