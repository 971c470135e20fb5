import 'reflect-metadata';
import { Changes } from '@berth/cluster';
import {
  BerthError,
  type DataAnswer,
  type DataApi,
  type DataRequest,
  formatBytes,
  Sql,
  tooLarge,
  TRACE_ID_HEADER,
} from '@berth/contracts';
import getRawBody from 'raw-body';
import { invalidToken } from '../accounts/access/authenticator.ts';
import { overLimit } from '../core/errors.ts';
import { suspended } from '../core/permission-checks.ts';
import type { GatewayDependencies } from '../core/dependencies.ts';
import { parseJson } from '../core/json-body.ts';
import { asRefusal, parsed, problemAnswer } from '../core/problems.ts';
import { networkOf } from '../core/origins.ts';
import { Scrubbers } from '../accounts/secrets/scrubbers.ts';
import { type SqlCaller, SqlCallers } from './sql-callers.ts';
import { Statements } from './statements.ts';

const MINUTE_MS = 60_000;

export type DataApiDependencies = Omit<GatewayDependencies, 'worker' | 'data' | 'consoleDir'>;

/** It needs no running gateway, so that a worker can serve its own sandboxes while gateways come and go. */
export async function openDataApi(dependencies: DataApiDependencies): Promise<DataApi> {
  const { settings, keys, database, cluster, telemetry, sealer, tables } = dependencies;
  const { prisma } = database;
  const { limits } = settings;
  const callers = new SqlCallers(prisma, keys, await Changes.open(cluster.bus, 'access'));
  const statements = new Statements(settings, telemetry, tables, new Scrubbers(prisma, sealer));

  /** Applies the rate limit. A statement that times out uses up the rest of the visitor's minute. */
  async function asVisitor<T>(
    { projectId, address }: DataRequest,
    { access, keyId }: SqlCaller,
    work: () => Promise<T>,
  ): Promise<T> {
    const key = `${projectId}:sql:${access === 'user' ? keyId : networkOf(address)}`;
    const most = limits.sql_visitor_per_minute;
    const { count, resetsInMs } = await cluster.counters.hit(key, MINUTE_MS);
    const cause = `Over the limit of ${most} statements a minute (sql_visitor_per_minute), or one ran out of time`;
    if (count > most) throw overLimit(cause, resetsInMs);
    return await work().catch(async (error: unknown) => {
      if (error instanceof BerthError && error.code === 'sql_timeout')
        await cluster.counters.raise(key, MINUTE_MS, most);
      throw error;
    });
  }

  async function readSql({ body }: DataRequest): Promise<Sql> {
    const bytes = await getRawBody(body, { limit: limits.request_bytes }).catch(
      (error: { status?: number }) => {
        if (error.status !== 413) throw error;
        throw tooLarge(
          `The request is over the limit of ${formatBytes(limits.request_bytes)} (request_bytes).`,
        );
      },
    );
    return parsed(Sql, parseJson(bytes, limits.json_depth));
  }

  async function serve(request: DataRequest, traced: (traceId: string) => void): Promise<string> {
    if (!/^\/sql\/?($|\?)/.test(request.path) || request.method !== 'POST')
      throw new BerthError(
        request.method === 'POST' ? 'not_found' : 'method_not_allowed',
        'The data API has one route: POST {query, params} to …/sql.',
      );
    const project = await prisma.project.findUnique({
      where: { id: request.projectId },
      include: { tenant: true },
    });
    if (!project) throw invalidToken();
    const caller = await callers.identify(project, request);
    if (project.tenant.suspendedAt) throw suspended();
    const { parent, sandbox } = request;
    const run = async () =>
      statements.run({
        ...(await readSql(request)),
        project,
        caller,
        sender: sandbox?.key.slug,
        parent,
        traced,
      });
    return JSON.stringify(await (caller.access === 'owner' ? run() : asVisitor(request, caller, run)));
  }

  return {
    async answer(request): Promise<DataAnswer> {
      const own: Record<string, string> = { 'cache-control': 'no-store' };
      try {
        const body = await serve(request, (traceId) => (own[TRACE_ID_HEADER] = traceId));
        return { status: 200, headers: { ...own, 'content-type': 'application/json' }, body };
      } catch (error) {
        request.body.resume();
        const refusal = asRefusal(error, telemetry.log);
        const { status, headers, body } = problemAnswer(refusal);
        return { status, headers: { ...own, ...headers }, body, refusal: refusal.code };
      }
    },
  };
}
