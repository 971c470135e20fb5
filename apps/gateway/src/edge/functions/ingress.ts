import {
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
  validateHeaderName,
  validateHeaderValue,
} from 'node:http';
import { pipeline } from 'node:stream/promises';
import { BerthError, forbidden, type Settings, TRACE_ID_HEADER } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { FunctionCalls } from '../../calls/functions/function-calls.ts';
import { bodyTooLarge } from '../../calls/functions/relay.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { OPEN_CORS, PREFLIGHT } from '../../core/open-cors.ts';
import { Origins } from '../../core/origins.ts';
import { asRefusal, problemAnswer } from '../../core/problems.ts';
import { addressOf, type FunctionAddress, urlsOf } from '../../servers/functions/addresses.ts';
import { requestHeaders, responseHeaders } from './headers.ts';

/** The `Sec-Fetch-Dest` values of content that a console page would load and run. */
const RUNS_IN_PAGE = /script|worker|worklet|style/;

function checkHeaders(headers: [string, string][]): void {
  try {
    for (const [name, value] of headers) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
  } catch {
    throw new BerthError('function_failed', 'The function sent a header that HTTP does not allow.');
  }
}

/** Serves functions' URLs before Fastify sees the request, because a function accepts any path, method and body. */
@Injectable()
export class FunctionIngress {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly calls: FunctionCalls,
    private readonly origins: Origins,
  ) {}

  mountOn(server: Server): void {
    const [others] = server.listeners('request') as RequestListener[];
    server.removeAllListeners('request').on('request', (request: IncomingMessage, response) => {
      const address = addressOf(request.headers.host ?? '', request.url ?? '', this.settings);
      if (!address) return others?.(request, response);
      this.#serve(address, request, response).catch((error: unknown) => {
        if (response.headersSent) return void response.destroy();
        const { status, headers, body } = problemAnswer(asRefusal(error, this.telemetry.log));
        response.writeHead(status, { ...headers, ...OPEN_CORS }).end(body);
      });
    });
  }

  async #serve(to: FunctionAddress, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', headers } = request;
    if (method === 'OPTIONS') return void response.writeHead(204, PREFLIGHT).end();
    if (method === 'TRACE') throw new BerthError('method_not_allowed', 'A function is not sent TRACE.');
    if (
      to.byPath &&
      headers['sec-fetch-site'] === 'same-origin' &&
      RUNS_IN_PAGE.test(headers['sec-fetch-dest'] ?? '')
    )
      throw forbidden("The console's origin runs no code from a function.");
    const length = Number(headers['content-length'] ?? 0);
    if (length > this.settings.limits.function_body_bytes) throw bodyTooLarge(this.settings.limits);

    const { url, path_url } = urlsOf(to, this.settings);
    const prefix = to.byPath ? new URL(path_url).pathname : undefined;
    const address = this.origins.addressOf(request);
    const hasBody = (length > 0 || 'transfer-encoding' in headers) && method !== 'GET' && method !== 'HEAD';
    const controller = new AbortController();
    response.once('close', () => response.writableEnded || controller.abort());
    const answer = await this.calls.call({
      ...to,
      method,
      headers: requestHeaders(request, address, prefix),
      body: hasBody ? request : undefined,
      address,
      signal: controller.signal,
      traced: (id) => response.setHeader(TRACE_ID_HEADER, id),
    });
    try {
      const sent = responseHeaders(answer.headers, url, prefix);
      checkHeaders(sent);
      for (const [name, value] of sent) response.appendHeader(name, value);
      response.writeHead(answer.status, { 'x-accel-buffering': 'no' });
      // A body that is already here goes out with the head, in one packet. `flushHeaders` would write UTF-8.
      if (answer.body.readableLength === 0) response.write('', 'latin1');
      await pipeline(answer.body, response);
    } finally {
      answer.body.destroy();
    }
  }
}
