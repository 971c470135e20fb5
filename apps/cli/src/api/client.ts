import { CLI_AGENT, type Page, Problem } from '@berth/contracts';
import { CliError } from '../errors.ts';
import { CLIENT_INFO } from '../version.ts';

export const USER_AGENT = CLI_AGENT + CLIENT_INFO.version;
const LARGEST_PAGE = 200;

/** A refusal by the management API. */
export class ApiError extends CliError {
  constructor(readonly problem: Problem) {
    super(problem.detail, problem.code);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof ApiError && statuses.includes(error.problem.status);

/** For `catch`, where a 404 only means that there is none. */
export function unlessMissing(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
}

export function unreachable(url: string, error: unknown): CliError {
  const { cause } = error as { cause?: NodeJS.ErrnoException };
  return new CliError(
    `Cannot reach ${new URL(url).origin} (${cause?.code ?? cause?.message ?? String(error)}). Is Berth running there?`,
    'unreachable',
  );
}

/** Escaping is not enough: a URL treats `..` as a step up, however it is spelled. */
export function segment(name: string): string {
  if (/^[\w-]+$/.test(name)) return name;
  throw new CliError('A slug or an id holds only letters, digits and hyphens.');
}

export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `${path}?${new URLSearchParams(given).toString()}`;
}

export class Api {
  constructor(
    readonly url: string,
    /** Left out for what is asked before logging in. */
    readonly token?: string,
  ) {}

  /** Rejects unless the answer is a success, whose body is left unread. */
  async request(method: string, path: string, body?: unknown): Promise<Response> {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        'user-agent': USER_AGENT,
        ...(this.token !== undefined && { authorization: `Bearer ${this.token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    }).catch((error: unknown) => {
      throw unreachable(this.url, error);
    });
    if (response.ok) return response;
    const problem = Problem.safeParse(await response.json().catch(() => undefined)).data;
    throw problem ? new ApiError(problem) : this.#notBerth(response);
  }

  async send<T>(method: string, path: string, body?: unknown): Promise<T> {
    const response = await this.request(method, path, body);
    if (response.status === 204) return undefined as T;
    return (await response.json().catch(() => {
      throw this.#notBerth(response);
    })) as T;
  }

  get<T>(path: string): Promise<T> {
    return this.send('GET', path);
  }

  /** Every item of a list, over all its pages. */
  async list<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.get<Page<T>>(withQuery(path, { limit: String(LARGEST_PAGE), cursor }));
      items.push(...page.data);
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    return items;
  }

  #notBerth({ status }: Response): CliError {
    return new CliError(
      `${this.url} answered ${status}, and not as Berth does. Check the address.`,
      'unreachable',
    );
  }
}
