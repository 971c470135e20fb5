import { STATUS_CODES } from 'node:http';
import {
  BerthError,
  checkInput,
  describeDiagnostic,
  formatBytes,
  invalid,
  notFound,
  type Problem,
  tooLarge,
} from '@berth/contracts';
import { isForeignKeyError, outageOf } from '@berth/db';
import type { Logger } from '@berth/telemetry';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';

declare module 'fastify' {
  interface FastifyRequest {
    /** The error that the request was answered with, for the audit log. */
    refusal?: BerthError;
  }
}

const MOST_ISSUES = 20;

interface Issue {
  path?: Parameters<typeof z.core.toDotPath>[0];
  message: string;
}

export function invalidRequest(issues: readonly Issue[]): BerthError {
  const errors = issues.slice(0, MOST_ISSUES).map(({ path = [], message }) => ({
    field: z.core.toDotPath(path).slice(0, 200) || 'body',
    message: message.slice(0, 500),
  }));
  return invalid(errors.map(describeDiagnostic).join('\n'), { errors });
}

export function parsed<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = checkInput(schema, input);
  if (error) throw invalidRequest(error.issues);
  return data;
}

/** Anything that is not a refusal is our fault: it is logged, and the caller learns nothing of it. */
export function asRefusal(error: unknown, log: Logger, request?: FastifyRequest): BerthError {
  if (error instanceof BerthError) return error;
  if (isForeignKeyError(error)) return notFound('What this belongs to has just been deleted.');
  const status = error instanceof HttpException ? error.getStatus() : (error as FastifyError).statusCode;
  if (status === 404) return notFound('There is no such route; /docs lists them.');
  if (status === 413 && request) {
    const { config, bodyLimit } = request.routeOptions;
    const { uploadLimit } = config;
    return tooLarge(
      uploadLimit
        ? `The upload is over the limit of ${formatBytes(uploadLimit)} (upload_bytes).`
        : `The request is over the limit of ${formatBytes(bodyLimit)} (request_bytes).`,
    );
  }
  if (status === 415) {
    return new BerthError('unsupported_media_type', 'Send the body with Content-Type: application/json.');
  }
  if (status !== undefined && status >= 400 && status < 500) {
    return invalid('The request is malformed: check its URL and Content-Length.');
  }
  log.error({ err: error, route: request?.routeOptions.url }, 'a request failed');
  return (
    outageOf(error) ??
    new BerthError('internal', "Berth failed; the cause is in the gateway's log. Try again.")
  );
}

/** The headers that tell a client what to do about a refusal. `challenge` adds to `WWW-Authenticate`. */
export function refusalHeaders(
  { code, details }: BerthError,
  challenge: Record<string, string | undefined> = {},
): Record<string, string> {
  const headers: Record<string, string> = {};
  if (details.retryAfterSeconds) headers['retry-after'] = String(details.retryAfterSeconds);
  if (code !== 'unauthenticated' && code !== 'insufficient_scope') return headers;
  const parameters = Object.entries({
    ...(code === 'unauthenticated' ? { realm: 'berth' } : { error: code }),
    scope: details.scopes?.join(' '),
    ...challenge,
  }).flatMap(([name, value]) => (value ? `${name}="${value}"` : []));
  return { ...headers, 'www-authenticate': `Bearer ${parameters.join(', ')}` };
}

export function problemOf({ status, code, message: detail, details }: BerthError): Problem {
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail,
    errors: details.errors,
  };
}

export const problemAnswer = (refusal: BerthError) => ({
  status: refusal.status,
  headers: { ...refusalHeaders(refusal), 'content-type': 'application/problem+json; charset=utf-8' },
  body: JSON.stringify(problemOf(refusal)),
});

export function sendProblem(reply: FastifyReply, error: unknown, log: Logger): void {
  const { status, headers, body } = problemAnswer(
    (reply.request.refusal = asRefusal(error, log, reply.request)),
  );
  void reply.status(status).headers(headers).send(body);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse(), error, this.log);
  }
}
