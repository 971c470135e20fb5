import type { CallerUsage, ChartQuery, ChartRange, Charts } from '@berth/contracts';
import type { Database } from '@berth/db';
import { HOUR_MS, MINUTE_MS, WHOLE_PROJECT } from './call-counts.ts';
import { type Counts, Histogram, histogramAt } from './histogram.ts';

const RANGES: Record<ChartRange, { stepMs: number; points: number }> = {
  '1h': { stepMs: MINUTE_MS, points: 60 },
  '6h': { stepMs: 5 * MINUTE_MS, points: 72 },
  '24h': { stepMs: HOUR_MS, points: 24 },
  '7d': { stepMs: 2 * HOUR_MS, points: 84 },
  '30d': { stepMs: 12 * HOUR_MS, points: 60 },
};

const CALLERS_SHOWN = 50;

type CountRow = Counts & {
  projectId: string;
  atMs: number;
  server: string;
  tool: string;
};

function periodOf(range: ChartRange) {
  const { stepMs, points } = RANGES[range];
  const fromMs = (Math.floor(Date.now() / stepMs) - points + 1) * stepMs;
  return { stepMs, points, fromMs, storedMs: stepMs < HOUR_MS ? MINUTE_MS : HOUR_MS };
}

const busiestFirst = <T extends { calls: number }>(rows: T[]) => rows.sort((a, b) => b.calls - a.calls);

export class ChartReader {
  constructor(private readonly database: Database) {}

  async ofProject(projectId: string, query: ChartQuery): Promise<Charts> {
    const { range, server, tool, caller } = query;
    const { stepMs, points, fromMs, storedMs } = periodOf(range);
    const condition = `project_id = $3 AND server = coalesce($4, server) AND tool = coalesce($5, tool)`;
    const values = [storedMs, fromMs * 1000, projectId, server, tool];
    const rows = await (caller === undefined
      ? this.#read('trace_counts', condition, values)
      : this.#read('caller_counts', `${condition} AND caller = $6`, [...values, caller]));
    const steps = new Map<number, Histogram>();
    const tools = new Map<string, Histogram>();
    const servers = new Map<string, Histogram>();
    const total = new Histogram();
    // A call through a composed server counts for that server and its member, but only once for the project.
    const isFiltered = server !== undefined || tool !== undefined;
    for (const row of rows) {
      const isWhole = row.server === WHOLE_PROJECT;
      if (!isWhole) histogramAt(tools, `${row.server} ${row.tool}`).add(row);
      if (isWhole === isFiltered) continue;
      total.add(row);
      histogramAt(steps, Math.floor((row.atMs - fromMs) / stepMs)).add(row);
    }
    const ofTools = [...tools].flatMap(([key, histogram]) => {
      const [, slug = '', name] = /^(\S*) (.*)$/s.exec(key) ?? [];
      histogramAt(servers, slug).add(histogram);
      return name ? { server: slug, tool: name, ...histogram.figures } : [];
    });
    return {
      step_ms: stepMs,
      total: total.figures,
      points: Array.from({ length: points }, (_, step) => ({
        at: new Date(fromMs + step * stepMs).toISOString(),
        ...histogramAt(steps, step).figures,
      })),
      servers: busiestFirst(Array.from(servers, ([slug, { figures }]) => ({ server: slug, ...figures }))),
      tools: busiestFirst(ofTools),
      callers: await this.byCaller(projectId, query, CALLERS_SHOWN),
    };
  }

  /** The busiest first, each under their latest name. */
  async byCaller(
    projectId: string,
    { range, server, tool, caller }: ChartQuery,
    most?: number,
  ): Promise<CallerUsage[]> {
    const { fromMs, storedMs } = periodOf(range);
    const { rows } = await this.database.pool.query<CallerUsage>(
      `SELECT caller AS id, (array_agg(caller_name ORDER BY started_at DESC))[1] AS name,
              sum(calls)::float8 AS calls, sum(errors)::float8 AS errors, sum(refused)::float8 AS refused
       FROM caller_counts
       WHERE project_id = $1 AND step_ms = $2 AND started_at >= $3 AND server = coalesce($4, server)
         AND tool = coalesce($5, tool) AND caller = coalesce($6, caller)
       GROUP BY caller ORDER BY sum(calls) DESC, caller LIMIT $7`,
      [projectId, storedMs, fromMs * 1000, server ?? (tool ? undefined : WHOLE_PROJECT), tool, caller, most],
    );
    return rows;
  }

  /** Of every project that had calls, by its id. */
  async ofAll(range: ChartRange): Promise<Map<string, Histogram>> {
    const { fromMs, storedMs } = periodOf(range);
    const projects = new Map<string, Histogram>();
    const rows = await this.#read('trace_counts', 'server = $3', [storedMs, fromMs * 1000, WHOLE_PROJECT]);
    for (const row of rows) histogramAt(projects, row.projectId).add(row);
    return projects;
  }

  async #read(table: string, condition: string, values: unknown[]): Promise<CountRow[]> {
    const { rows } = await this.database.pool.query<CountRow>(
      `SELECT project_id AS "projectId", (started_at / 1000)::float8 AS "atMs", server, tool, calls, errors, refused, to_json(bins) AS bins
       FROM ${table} WHERE step_ms = $1 AND started_at >= $2 AND ${condition}`,
      values,
    );
    return rows;
  }
}
