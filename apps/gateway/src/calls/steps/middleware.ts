import { BerthError, METHODS, type WorkerLink } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { WORKER } from '../../core/dependencies.ts';
import { Origins } from '../../core/origins.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Next, Step } from '../call.ts';
import { callWithoutQuestions, forWorker, type Outcome } from '../server-call.ts';

const WITHHELD_HEADERS = new Set(['authorization', 'proxy-authorization', 'cookie', 'mcp-session-id']);

const Refusal = z.object({
  status: z.int().min(400).max(599).catch(403),
  message: z.string().max(2000).catch('The server refused the request.'),
});

/** Asks the server's own middleware about a client's request. */
@Injectable()
export class Middleware implements Step {
  constructor(
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly origins: Origins,
  ) {}

  appliesTo = ({ manifest }: LiveServer) => manifest.middleware;

  async run(call: Call, next: Next): Promise<Outcome> {
    const { server, http, parent, listener } = call;
    // Headers can hold secrets, so a script's task does not keep them.
    if (!http && call.scriptStep)
      throw new BerthError(
        'refused_by_server',
        "This server's middleware needs the client's request, which was lost when the script was resumed.",
      );
    if (!http) return await next(call);
    const { method, params, caller } = call.request;
    const headers = Object.entries(http.headers)
      .filter(([name]) => !WITHHELD_HEADERS.has(name))
      .map(([name, value]) => [name, String(value)]);
    const question = {
      method,
      params,
      path: http.url?.split('?')[0],
      ip: this.origins.addressOf(http),
      headers: Object.fromEntries(headers),
    };
    const reply = await callWithoutQuestions(
      this.worker,
      forWorker(server, { method: METHODS.admit, params: question, caller }, parent),
      { signal: listener.signal, notify() {} },
    );
    if (!('result' in reply)) return reply;
    if (reply.result.admitted === true) return await next(call);
    const { status, message } = Refusal.parse(reply.result);
    throw new BerthError('refused_by_server', server.secrets.text(message), { status });
  }
}
