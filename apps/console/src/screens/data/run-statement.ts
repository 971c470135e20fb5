import type { SqlResult } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { type Api, newTraceId } from '../../api/client.ts';
import { hasCode, UNKNOWN } from '../../api/errors.ts';

/** The statement may still be running, and its trace is stored a moment after it ends. */
const PAUSES_MS = [300, 700, 1000, 2000, 4000];

/** Without `rows`, the statement ran and its reply was lost. */
export type Outcome = SqlResult | { rows?: undefined; row_count: number };

async function awaitSpan(api: Api<'pid'>, id: string) {
  for (const pause of PAUSES_MS) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const trace = await api.send('GET /v1/projects/:pid/traces/:id', { id }).catch(() => undefined);
    if (trace) return trace.spans[0];
  }
  return undefined;
}

/** If no reply comes, the statement's trace shows whether it ran. */
export async function runStatement(api: Api<'pid'>, query: string): Promise<Outcome> {
  const traceId = newTraceId();
  try {
    return await api.change(traceId, 'POST /v1/projects/:pid/sql', { body: { query } });
  } catch (error) {
    const span = hasCode(error, UNKNOWN) && (await awaitSpan(api, traceId));
    if (!span) throw error;
    if (span.status === 'ok') return { row_count: Number(span.attributes[ATTR.rows]) };
    throw span.status_message ? new Error(span.status_message) : error;
  }
}
