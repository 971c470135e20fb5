import type { Limits } from '@berth/contracts';
import type { Database } from '../database.ts';
import { sql } from '../generated/internal/prismaNamespace.ts';
import { type Query, queryOn } from '../statements.ts';

/**
 * What a tenant stores, in bytes. A row counts as its text before compression, a tenth more for the gaps in
 * its pages, and a fixed amount for its header and its indexes. The migration `storage_budget` has the
 * triggers that add up tasks and traces so.
 */
export interface StorageUsage {
  /** Includes installs. */
  versions: number;
  volumes: number;
  tasks: number;
  traces: number;
  most: number;
}

export type StorageLimits = Pick<Limits, 'storage_bytes'>;

/** The stored size of a task's step or event. */
export const bytesOfRow = (...texts: string[]) =>
  200 + Math.ceil(1.1 * texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0));

/** PostgreSQL knows the length of a value without reading it. A tenant that is gone is left out. */
export async function storageOf(
  query: Query,
  tenantIds: string[],
  limits: StorageLimits,
): Promise<Map<string, StorageUsage>> {
  const rows = await query<StorageUsage & { id: string }>(sql`
    WITH own AS (SELECT id, tenant_id FROM projects WHERE tenant_id = ANY (${tenantIds})), stored AS (
      SELECT tenant_id, 0 AS tasks, 0 AS traces,
        1000 + 1.1 * (octet_length(v.manifest) + octet_length(v.settings) + octet_length(v.vars) + coalesce(octet_length(o.manifest), 0)
          + coalesce(octet_length(code) + octet_length(source_map) + octet_length(upload), 0)) AS versions
      FROM own JOIN servers s ON s.project_id = own.id JOIN versions v ON v.server_id = s.id
        LEFT JOIN bundles b ON b.version_id = v.id LEFT JOIN remote_offers o ON o.version_id = v.id
      UNION ALL
      SELECT tenant_id, 0, 0, 1000 + 1.1 * (octet_length(code) + octet_length(source_map) + octet_length(upload) + octet_length(vars))
      FROM own JOIN functions ON project_id = own.id
      UNION ALL SELECT tenant_id, 0, 0, bytes FROM installs WHERE tenant_id = ANY (${tenantIds})
      UNION ALL SELECT tenant_id, tasks, traces, 0 FROM own JOIN storage_totals ON project_id = own.id
      UNION ALL SELECT tenant_id, tasks, traces, 0 FROM own JOIN storage_changes ON project_id = own.id
    )
    SELECT id, coalesce((quotas ->> 'storage_bytes')::float8, ${limits.storage_bytes}::float8) AS most,
      coalesce(round(sum(versions)), 0)::float8 AS versions, coalesce(sum(tasks), 0)::float8 AS tasks,
      coalesce(sum(traces), 0)::float8 AS traces,
      (SELECT coalesce(sum(bytes), 0) FROM own JOIN servers s ON project_id = own.id JOIN volumes ON server_id = s.id
        WHERE own.tenant_id = tenants.id)::float8 AS volumes
    FROM tenants LEFT JOIN stored ON tenant_id = id WHERE id = ANY (${tenantIds}) GROUP BY id`);
  return new Map(rows.map(({ id, ...usage }) => [id, usage]));
}

/** What cannot be deleted to make room, as old traces are. */
export const keptBytes = ({ versions, volumes, tasks }: StorageUsage) => versions + volumes + tasks;

export async function freeStorageOf(
  { pool }: Pick<Database, 'pool'>,
  tenantId: string,
  limits: StorageLimits,
) {
  const usage = (await storageOf(queryOn(pool), [tenantId], limits)).get(tenantId);
  return usage ? { room: usage.most - keptBytes(usage), most: usage.most } : { room: 0, most: 0 };
}

/** Arbitrary, but unique among Berth's advisory locks. */
const FOLDING_LOCK = 0x62_65_72_66;

/**
 * Moves `storage_changes` into `storage_totals`. Each change is returned, by tenant, to only one caller.
 * The changes of a project that is being deleted stay for a later run, since the deletion may be undone.
 */
export function foldChanges(query: Query): Promise<{ tenantId: string; rows: number; freedBytes: number }[]> {
  return query(sql`
    WITH turn AS (
      SELECT pg_try_advisory_xact_lock(${FOLDING_LOCK}::bigint) AS is_ours FROM set_config('synchronous_commit', 'off', true)
    ), held AS (
      SELECT id, tenant_id FROM projects WHERE (SELECT is_ours FROM turn) AND id IN (SELECT project_id FROM storage_changes)
      FOR KEY SHARE SKIP LOCKED
    ), folded AS (
      DELETE FROM storage_changes WHERE (SELECT is_ours FROM turn)
        AND (project_id IN (SELECT id FROM held) OR NOT EXISTS (SELECT FROM projects WHERE id = project_id))
      RETURNING *
    ), sums AS (
      SELECT project_id, tenant_id, sum(tasks) AS tasks, sum(traces) AS traces, count(*) AS rows, -sum(least(traces, 0)) AS freed
      FROM folded JOIN held ON held.id = project_id GROUP BY project_id, tenant_id
    ), saved AS (
      INSERT INTO storage_totals AS old (project_id, tasks, traces) SELECT project_id, tasks, traces FROM sums
      ON CONFLICT (project_id) DO UPDATE SET tasks = old.tasks + excluded.tasks, traces = old.traces + excluded.traces
    )
    SELECT tenant_id AS "tenantId", sum(rows)::float8 AS rows, sum(freed)::float8 AS "freedBytes" FROM sums GROUP BY tenant_id`);
}
