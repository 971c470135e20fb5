import { ApiClient } from '@berth/api-client';
import type { CSRF_HEADER, Diagnostic, Problem } from '@berth/contracts';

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

/** The management API, as one caller sees it. Without a token, the browser's cookie identifies the caller. */
export class Api extends ApiClient {
  constructor({ token, csrfToken }: { token?: string; csrfToken?: string | null } = {}) {
    const headers = { authorization: token && `Bearer ${token}`, [CSRF]: csrfToken };
    super({ url: globalThis.origin, headers, timeoutMs: TIMEOUT_MS });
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
