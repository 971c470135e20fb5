import { z } from 'zod';

/** Every code that the API can answer with, and its HTTP status. Codes are stable. */
const ERROR_STATUS = {
  invalid_request: 400,
  invalid_json: 400,
  build_failed: 400,
  install_failed: 400,
  startup_failed: 400,
  sql_refused: 400,
  sql_failed: 400,
  sql_timeout: 400,
  unauthenticated: 401,
  insufficient_scope: 403,
  forbidden: 403,
  denied_by_policy: 403,
  tenant_suspended: 403,
  quota_exceeded: 403,
  bad_csrf_token: 403,
  forbidden_origin: 403,
  forbidden_host: 403,
  refused_by_server: 403,
  not_found: 404,
  method_not_allowed: 405,
  not_acceptable: 406,
  conflict: 409,
  connection_required: 409,
  breaking_change: 409,
  changed_meanwhile: 409,
  wider_access: 409,
  runtime_unavailable: 409,
  link_expired: 410,
  too_large: 413,
  unsupported_media_type: 415,
  rate_limited: 429,
  internal: 500,
  function_failed: 500,
  provider_failed: 502,
  overloaded: 503,
  server_paused: 503,
  unavailable: 503,
  storage_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A place in a tenant's source, or in a request's body, and what is wrong there. */
export const Diagnostic = z.object({
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  column: z.int().optional(),
  field: z.string().optional(),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable; branch on this'),
  detail: z.string().describe('The cause and the remedy'),
  errors: z.array(Diagnostic).optional(),
});
export type Problem = z.infer<typeof Problem>;

export interface ErrorDetails {
  errors?: Diagnostic[];
  retryAfterSeconds?: number;
  /** All the scopes that the refused operation needs. */
  scopes?: string[];
  /** Replaces the code's usual status. */
  status?: number;
}

/** A refusal that is safe to show to the caller. Any other exception is our fault, and is only logged. */
export class BerthError extends Error {
  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly details: ErrorDetails = {},
  ) {
    super(detail);
    this.name = 'BerthError';
  }

  get status(): number {
    return this.details.status ?? ERROR_STATUS[this.code];
  }
}

const refusal = (code: ErrorCode) => (detail: string, details?: ErrorDetails) =>
  new BerthError(code, detail, details);

export const invalid = refusal('invalid_request');
export const unauthenticated = refusal('unauthenticated');
export const forbidden = refusal('forbidden');
export const notFound = refusal('not_found');
export const conflict = refusal('conflict');
export const tooLarge = refusal('too_large');
export const unavailable = refusal('unavailable');

/** A mistake in how Berth was started. It is printed without a stack. */
export class SetupError extends Error {
  override name = 'SetupError';
}

export function describeDiagnostic({ file, line, column, field, message }: Diagnostic): string {
  const place = field ?? [file, line, column].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}
