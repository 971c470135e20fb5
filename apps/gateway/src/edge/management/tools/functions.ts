import { addAbortSignal, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { BerthError, DeployFunction, PageQuery, type Settings, Slug } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { FunctionCalls } from '../../../calls/functions/function-calls.ts';
import { SETTINGS } from '../../../core/dependencies.ts';
import { Functions } from '../../../servers/functions/functions.service.ts';
import { CallReports } from '../call-reports.ts';
import { type ProjectCall, projectTool, type Toolbox } from '../tool.ts';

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
export class FunctionTools implements Toolbox {
  readonly tools;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    functions: Functions,
    private readonly calls: FunctionCalls,
    private readonly reports: CallReports,
  ) {
    this.tools = [
      projectTool(
        {
          name: 'list_functions',
          description:
            "Lists the project's functions: each one's URLs, its key's id, the ids of all the keys that it has had (pass them to get_logs), the call limits in force and today's calls. Code and values are never returned.",
          effect: 'reads',
          input: PageQuery.strict(),
        },
        (query, { project }) => functions.list(project, query),
      ),
      projectTool(
        {
          name: 'deploy_function',
          description: [
            'Creates an HTTP function, or replaces the one with this slug along with its vars. outbound_hosts and rate_limit stay as they are unless you give them; null lifts them. Anyone on the web can call it. Berth gives it a new key each time, as env.BERTH_SECRET_KEY, which nobody is shown. The resource berth://guide has examples.',
            'Secrets: call list_secrets before you write code, and read each as env.NAME. Never put a key in code or vars. If a name is missing, deploy all the same, then use request_secret and ask the person; it will reach the function with no redeploy.',
            'rate_limit: leave it out unless you were asked to change it. But if the function calls a paid API, ask the owner how many calls a day they will pay for, and set per_function_per_day to that.',
            'CORS: write none. Berth answers preflights itself, allowing GET, POST, PATCH and DELETE with the headers authorization, x-session, content-type and idempotency-key; pages can use no others. A response without Access-Control-Allow-Origin is opened to every origin. Set that header yourself to allow only one.',
            'If many visitors read the same costly result, store it in a table. When it is stale, take a lease with a conditional UPDATE, and recompute only if row_count is 1. Read it back by its id, never as the latest row, which someone else may have added.',
          ].join('\n\n'),
          effect: 'destroys',
          input: DeployFunction,
        },
        (request, { by, project }) => functions.deploy(by, project, request),
      ),
      projectTool(
        {
          name: 'call_function',
          description:
            "Sends a function one request, and returns the response, what the function printed or threw, and the trace id. The call is real, and counts against the function's limits.",
          effect: 'runs',
          input: CallFunction,
        },
        (request, call) => this.#call(request, call),
      ),
      projectTool(
        {
          name: 'rotate_function_secret',
          description:
            "Gives a function a new key without uploading its code. The old key stops working at once, also for calls that are running. Only the new key's id is returned. It does not touch the project's secrets.",
          effect: 'changes',
          input: Named,
        },
        ({ slug }, { by, project }) => functions.rotate(by, project, slug),
      ),
      projectTool(
        {
          name: 'delete_function',
          description:
            'Deletes a function and every key that it has had. From the reply on, its URLs answer 404, and the slug is free. Secrets and tables stay. Safe to repeat.',
          effect: 'destroys',
          isRepeatable: true,
          input: Named,
        },
        async ({ slug }, { by, project }) => ({
          slug,
          deleted: true,
          existed: await functions.delete(by, project, slug),
        }),
      ),
    ];
  }

  async #call(
    { slug, path, body, ...request }: z.infer<typeof CallFunction>,
    { by, project, cancellation }: ProjectCall,
  ) {
    const text = body === undefined || typeof body === 'string' ? body : JSON.stringify(body);
    const method = request.method ?? (text === undefined ? 'GET' : 'POST');
    if (text !== undefined && (method === 'GET' || method === 'HEAD'))
      throw new BerthError('invalid_request', `body: ${method} takes none. Leave it out, or use POST.`);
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
        cancellation,
        traced: (id) => (traceId = id),
      });
      const most = this.settings.limits.captured_bytes;
      // Read past the cut, so that a secret which it would split is seen whole.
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
