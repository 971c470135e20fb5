import type { FunctionContext } from '@berth/mcp';

const ID = 'report';
/** Longer than the upstream may take. If the holder dies, another visitor takes over after this. */
const LEASE_SECONDS = 20;
const UPSTREAM_MS = 15_000;
const PAUSE_MS = 250;

interface Env {
  UPSTREAM_URL: string;
  FRESH_SECONDS?: string;
  /** Optional. Seal it to the upstream's host. */
  UPSTREAM_KEY?: string;
}

type Sql = FunctionContext['sql'];

async function setUp(sql: Sql): Promise<void> {
  await sql`CREATE TABLE IF NOT EXISTS reports (
    id text PRIMARY KEY,
    body jsonb,
    fresh_until timestamptz NOT NULL DEFAULT '-infinity',
    leased_until timestamptz NOT NULL DEFAULT '-infinity'
  )`;
  await sql`INSERT INTO reports (id) VALUES (${ID}) ON CONFLICT DO NOTHING`;
}

/** By its id: "the latest row" could be one that someone else added. */
async function read(sql: Sql) {
  const { rows } = await sql<{ body: unknown; fresh: boolean; leased: boolean }>`
    SELECT body, fresh_until > now() AS fresh, leased_until > now() AS leased FROM reports WHERE id = ${ID}`;
  return rows[0];
}

/** Of all who try at once, exactly one changes the row. */
async function takeLease(sql: Sql): Promise<boolean> {
  const { row_count } = await sql`
    UPDATE reports SET leased_until = now() + make_interval(secs => ${LEASE_SECONDS})
    WHERE id = ${ID} AND fresh_until <= now() AND leased_until <= now()`;
  return row_count === 1;
}

/** On failure the lease is left to run out, so that a broken upstream is not called by every visitor in turn. */
async function recompute(sql: Sql, env: Env): Promise<void> {
  const response = await fetch(env.UPSTREAM_URL, {
    headers: env.UPSTREAM_KEY ? { authorization: `Bearer ${env.UPSTREAM_KEY}` } : {},
    signal: AbortSignal.timeout(UPSTREAM_MS),
  });
  if (!response.ok) throw new Error(`The upstream answered ${response.status}.`);
  await sql`
    UPDATE reports SET body = ${await response.text()}, leased_until = '-infinity',
      fresh_until = now() + make_interval(secs => ${Number(env.FRESH_SECONDS ?? 300)})
    WHERE id = ${ID}`;
}

let ready: Promise<void> | undefined;

export default {
  async fetch(_request: Request, env: Env, { sql }: FunctionContext): Promise<Response> {
    await (ready ??= setUp(sql).catch((error: unknown) => {
      ready = undefined;
      throw error;
    }));
    for (const giveUpAt = Date.now() + UPSTREAM_MS; ;) {
      let report = await read(sql);
      if (!report?.fresh && !report?.leased && (await takeLease(sql))) {
        await recompute(sql, env).catch(console.error);
        report = await read(sql);
        if (!report?.body) break;
      }
      // A stale report is better than a wait. Only the very first visitors have none.
      if (report?.body) return Response.json(report.body, { headers: { 'x-fresh': String(report.fresh) } });
      if (Date.now() > giveUpAt) break;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    return new Response('The report is not ready.', {
      status: 503,
      headers: { 'retry-after': String(LEASE_SECONDS) },
    });
  },
};
