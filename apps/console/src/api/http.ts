import type { CSRF_HEADER, Diagnostic, Page, Problem } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';

const LARGEST_PAGE = 200;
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

export type Query = Record<string, string | number | undefined>;

/** Without a token, the browser's cookie speaks. */
export interface Credentials {
  token?: string;
  csrfToken?: string | null;
}

/** The inspector's calls may be refused in JSON-RPC's form. */
type Refusal = Partial<Problem> & { error?: { message?: string } };

async function refusalOf(response: Response): Promise<ApiError> {
  // A proxy in front of the gateway answers with pages of its own.
  const problem = (await response.json().catch(() => null)) as Refusal | null;
  const detail =
    problem?.detail ?? problem?.error?.message ?? `Berth answered with status ${response.status}.`;
  return new ApiError(response.status, detail, problem ?? {});
}

export function createHttp({ token, csrfToken }: Credentials) {
  async function request(segments: string[], query: Query, init: RequestInit): Promise<Response> {
    const url = new URL(`/v1/${segments.map(encodeURIComponent).join('/')}`, location.origin);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers(init.headers);
    if (token) headers.set('authorization', `Bearer ${token}`);
    if (csrfToken) headers.set(CSRF, csrfToken);
    if (init.body) headers.set('content-type', 'application/json');
    const response = await fetch(url, { ...init, headers }).catch(() => {
      throw new ApiError(0, 'Berth cannot be reached. Check that it is running, and your connection.');
    });
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  async function json<T>(method: string, segments: string[], query: Query, body?: object): Promise<T> {
    const init = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await request(segments, query, init);
    return (response.status === 204 ? undefined : parseExact(await response.text())) as T;
  }

  const get = <T>(segments: string[], query: Query = {}) => json<T>('GET', segments, query);

  return {
    get,
    send: <T = void>(method: string, segments: string[], body?: object) =>
      json<T>(method, segments, {}, body),
    /** For what may take long, or answer with events. Only the signal ends it. */
    post: (segments: string[], body: object, signal?: AbortSignal) => {
      const headers = { accept: 'application/json, text/event-stream' };
      return request(segments, {}, { method: 'POST', headers, body: JSON.stringify(body), signal });
    },
    file: async (segments: string[], query: Query) => (await request(segments, query, {})).blob(),
    getAll: async <T>(segments: string[]): Promise<T[]> => {
      const all: T[] = [];
      let cursor: string | undefined;
      do {
        const page = await get<Page<T>>(segments, { limit: LARGEST_PAGE, cursor });
        all.push(...page.data);
        cursor = page.next_cursor ?? undefined;
      } while (cursor);
      return all;
    },
  };
}

export type Http = ReturnType<typeof createHttp>;

/** For a request whose refusal with this status only means that there is nothing. */
export const nullOn = (status: number) => (error: unknown) => {
  if (hasStatus(error, status)) return null;
  throw error;
};
