import type { Trace } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { type ProjectApi, unlessMissing } from '../api/client.ts';
import type { ClientOptions } from '../options.ts';
import { note, print } from '../terminal/output.ts';
import { stopSignals } from '../terminal/signals.ts';
import { describeTrace } from './describe-trace.ts';
import { type FollowOptions, followTraces } from './follow.ts';

export interface TailOptions extends ClientOptions {
  lines: number;
  follow?: boolean;
  status?: Trace['status'];
  method?: string;
}

async function printTraces(
  api: ProjectApi,
  only: FollowOptions['filters'],
  options: TailOptions,
): Promise<void> {
  const { lines: history, follow, status, method, json } = options;
  if (follow) {
    void stopSignals().asked.then(() => process.exit());
    note(`Following ${only.server ?? `every ${only.kind ?? 'server and function'}`}. Press Ctrl-C to stop.`);
  }
  const signal = follow ? new AbortController().signal : AbortSignal.abort();
  const filters = { ...only, status, method };
  for await (const trace of followTraces(api, { filters, history, signal }))
    print(json ? JSON.stringify(trace) : describeTrace(trace));
}

export async function tail(slug: string | undefined, options: TailOptions): Promise<void> {
  const api = await openProject(options);
  // A misspelt slug would otherwise look like a quiet server.
  if (
    slug !== undefined &&
    !(await api.send('GET /v1/projects/:pid/functions/:slug', { slug }).catch(unlessMissing))
  )
    await api.send('GET /v1/projects/:pid/servers/:slug', { slug });
  await printTraces(api, { server: slug }, options);
}

export async function tailFunctions(slug: string | undefined, options: TailOptions): Promise<void> {
  const api = await openProject(options);
  if (slug !== undefined) await api.send('GET /v1/projects/:pid/functions/:slug', { slug });
  await printTraces(api, { kind: 'function', server: slug }, options);
}
