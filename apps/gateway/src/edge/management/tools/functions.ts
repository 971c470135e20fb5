import { addAbortSignal, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { BerthError, invalid, type Settings, Slug } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { FunctionCalls } from '../../../calls/functions/function-calls.ts';
import { SETTINGS } from '../../../core/dependencies.ts';
import { CallReports } from '../call-reports.ts';
import { type ProjectCall, projectTool, type ToolGroup } from '../tool.ts';

const Named = z.strictObject({ slug: Slug });

const CallFunction = Named.extend({
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']))
    .optional()
    .describe('GET, or POST if there is a body'),
  path: z.string().max(8000).default('/').describe('With the query, such as /items?page=2'),
  headers: z
    .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), z.string().regex(/^[^\0\r\n]*$/, 'must be one line'))
    .default({}),
  body: z.unknown().optional().describe('Text, or any other value to send as JSON'),
});

/** Clients give a tool 60 s, and a stream of events never ends. */
const READ_MS = 30_000;
/** For what a function does after its response. */
const LINGER_MS = 2000;

/** Stops reading past `most` bytes or `READ_MS`, which ends the call. */
async function startOf(
  body: Readable,
  most: number,
): Promise<{ bytes: Buffer; failure?: string; note?: string }> {
  const parts: Buffer[] = [];
  const deadline = AbortSignal.timeout(READ_MS);
  let length = 0;
  try {
    for await (const part of addAbortSignal(deadline, body) as AsyncIterable<Buffer>) {
      parts.push(part);
      if ((length += part.length) > most) break;
    }
    return { bytes: Buffer.concat(parts) };
  } catch {
    const bytes = Buffer.concat(parts);
    return deadline.aborted
      ? { bytes, note: `The body had not ended after ${READ_MS / 1000} s, so the call was cancelled.` }
      : { bytes, failure: 'The function failed before its response was complete.' };
  }
}

/** Only `Set-Cookie` comes more than once. */
const joined = (headers: [string, string][]) =>
  Object.fromEntries(
    Array.from(
      Map.groupBy(headers, ([name]) => name),
      ([name, alike]) => [name, alike.map(([, value]) => value).join('\n')],
    ),
  );

@Injectable()
export class FunctionTools implements ToolGroup {
  readonly tools;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly calls: FunctionCalls,
    private readonly reports: CallReports,
  ) {
    this.tools = [
      projectTool({
        name: 'call_function',
        description:
          "Sends a function one request, and returns the response, what the function printed or threw, and the trace id. The call is real, and counts against the function's limits.",
        effect: 'runs',
        input: CallFunction,
        run: (request, call) => this.#call(request, call),
      }),
    ];
  }

  async #call(
    { slug, path, body, ...request }: z.infer<typeof CallFunction>,
    { by, project, signal }: ProjectCall,
  ) {
    const text = body === undefined || typeof body === 'string' ? body : JSON.stringify(body);
    const method = request.method ?? (text === undefined ? 'GET' : 'POST');
    if (text !== undefined && (method === 'GET' || method === 'HEAD'))
      throw invalid(`body: ${method} takes none. Leave it out, or use POST.`);
    const headers = new Map([
      ...(typeof body === 'string' || body === undefined
        ? []
        : [['content-type', 'application/json'] as const]),
      ...Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value] as const),
      ['x-forwarded-for', by.origin.address],
    ]);
    let traceId = '';
    try {
      const answer = await this.calls.call({
        projectId: project.id,
        slug,
        method,
        path: path.replace(/^(?!\/)/, '/'),
        headers: [...headers],
        body: text === undefined ? undefined : Readable.from([Buffer.from(text)], { objectMode: false }),
        address: by.origin.address,
        callerName: by.name,
        signal,
        traced: (id) => (traceId = id),
      });
      const most = this.settings.limits.captured_bytes;
      // Read twice the limit, so that a secret which spans the cut is still recognised.
      const { bytes, ...ending } = await startOf(answer.body, 2 * most);
      const response = {
        status: answer.status,
        headers: joined(answer.headers),
        ...(await this.reports.bodyOf(project, bytes, most)),
        ...ending,
      };
      if (await Promise.race([answer.finished.then(() => true), sleep(LINGER_MS, false, { ref: false })]))
        return { ...response, ...(await this.reports.of(project, traceId)) };
      const logs_note =
        'The function is still working after its response. get_trace has its logs once it ends.';
      return { ...response, logs: [], logs_note, trace_id: traceId };
    } catch (error) {
      if (!(error instanceof BerthError) || error.code !== 'function_failed') throw error;
      return { status: error.status, failure: error.message, ...(await this.reports.of(project, traceId)) };
    }
  }
}
