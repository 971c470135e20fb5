import type { AdmitParams, AdmitResult, Call } from '../host.ts';
import type { McpMiddleware, McpMiddlewareRequest, McpMiddlewareResponse } from '../middleware.ts';
import { isObject, messageOf } from '../values.ts';

const FORBIDDEN = 403;
const REFUSED = `The server's middleware refused the request.`;

function isStatusBelow(limit: number, status: unknown): status is number {
  return typeof status === 'number' && Number.isInteger(status) && status >= 400 && status < limit;
}

function refusal(status: unknown, message: string | undefined): AdmitResult {
  return {
    admitted: false,
    status: isStatusBelow(600, status) ? status : FORBIDDEN,
    message: message || REFUSED,
  };
}

class Reply implements McpMiddlewareResponse {
  statusCode = 200;
  sent: AdmitResult | undefined;

  status(code: number): this {
    this.statusCode = code;
    return this;
  }

  header(): this {
    return this;
  }

  json(body: unknown): void {
    const said = isObject(body) ? (body.message ?? body.error) : body;
    this.send(typeof said === 'string' ? said : JSON.stringify(body));
  }

  send(body?: unknown): void {
    if (body !== undefined && typeof body !== 'string') this.json(body);
    else this.sent ??= refusal(this.statusCode, body);
  }

  redirect(): void {
    this.send();
  }
}

/** Fails closed: a request is admitted only if every handler calls `next` and none replies or throws. */
export async function admit(handlers: readonly McpMiddleware[], call: Call): Promise<AdmitResult> {
  const { method, params, path, ip, headers } = call.params as unknown as AdmitParams;
  const req: McpMiddlewareRequest = {
    method: 'POST',
    url: path,
    path,
    ip,
    headers,
    query: {},
    params: {},
    body: { jsonrpc: '2.0', method, params },
    caller: call.caller,
  };
  const res = new Reply();
  let passed = false;

  async function run(index: number): Promise<void> {
    const handler = handlers[index];
    if (!handler) {
      passed = true;
      return;
    }
    let rest: Promise<void> | undefined;
    await handler(req, res, (error) => {
      rest ??= error ? Promise.reject(error) : run(index + 1);
      // A handler need not await `next`. The failure is picked up below, and is not unhandled until then.
      rest.catch(() => {});
      return rest;
    });
    await rest;
  }

  try {
    await run(0);
  } catch (error) {
    const status = isObject(error) ? (error.status ?? error.statusCode) : undefined;
    if (isStatusBelow(500, status)) return res.sent ?? refusal(status, messageOf(error));
    call.exception(error);
    return res.sent ?? refusal(500, `The server's middleware failed.`);
  }
  return res.sent ?? (passed ? { admitted: true } : refusal(res.statusCode, undefined));
}
