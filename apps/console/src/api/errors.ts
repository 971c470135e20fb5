import type { Diagnostic, OwnChange, Problem } from '@berth/contracts';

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

/** The change was made, and only its reply is missing. */
export class ReplyLost extends ApiError {
  constructor(readonly change: OwnChange) {
    super(0, 'This was done, though Berth’s reply was lost.');
  }
}

/** For a change whose reply nobody reads, so that its loss is no failure. */
export function ignoreLostReply(error: unknown): undefined {
  if (!(error instanceof ReplyLost)) throw error;
}

export const isRefusal = (error: unknown) =>
  error instanceof ApiError && error.status >= 400 && error.status < 500;

/** A proxy that gave up on the gateway answers with a status of its own, and no code. */
export const isUnanswered = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.code === undefined && (error.status === 0 || error.status >= 500);

export const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.status === status;

export const hasCode = (error: unknown, code: string) => error instanceof ApiError && error.code === code;

/** For a request whose refusal with this status only means that there is nothing. */
export const nullOn = (status: number) => (error: unknown) => {
  if (hasStatus(error, status)) return null;
  throw error;
};

/** The codes of a change that got no reply, and is not known to have been made. */
export const [NOT_MADE, UNKNOWN] = ['not_made', 'outcome_unknown'];
