import { Readable } from 'node:stream';
import {
  AuditEntry,
  type AuditExport,
  type AuditFilter,
  type AuditQuery,
  type Door,
  type OwnChange,
  type Page,
} from '@berth/contracts';
import { escapeLike, type Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { asCsv } from '../../core/csv.ts';
import { numericCursor, pageFrom } from '../../core/pages.ts';

const EXPORT_BATCH = 2000;
const COLUMNS = Object.keys(AuditEntry.shape);

/** The entries that a reader may see. An undefined field matches every entry. */
export interface AuditScope {
  tenantId: string | undefined;
  projectId: string | undefined;
}

/** PostgreSQL has no year 0, and no entry is older than the epoch. */
const momentOf = (text: string | undefined) => text && new Date(Math.max(0, Date.parse(text)));

const anyCase = (text: string) => ({ equals: escapeLike(text), mode: 'insensitive' as const });
const containing = (text: string) => ({ contains: escapeLike(text), mode: 'insensitive' as const });

/** Matches the details that the console and the CLI show beside a target. */
const named = (text: string): Prisma.AuditEntryWhereInput[] =>
  ['email', 'name', 'reason'].map((key) => ({
    details: { path: [key], string_contains: escapeLike(text), mode: 'insensitive' },
  }));

/** A whole `kind:id` is matched whole, so that `server:app` does not find `server:app-2`. */
function ofTarget(text: string): Prisma.AuditEntryWhereInput {
  const isWhole = /^[a-z_]+:\S+$/i.test(text);
  return { OR: [{ target: isWhole ? anyCase(text) : containing(text) }, ...named(text)] };
}

function matching(filter: AuditFilter): Prisma.AuditEntryWhereInput[] {
  const { actor, target, project_id, address, door, trace_id, since, until } = filter;
  const action = filter.action?.toLowerCase();
  return [
    { address: address?.toLowerCase(), door, projectId: project_id, traceId: trace_id },
    { createdAt: { gte: momentOf(since), lt: momentOf(until) } },
    action ? { OR: [{ action }, { action: { startsWith: `${escapeLike(action)}.` } }] } : {},
    actor ? { OR: [{ actor: anyCase(actor) }, { actorName: anyCase(actor) }] } : {},
    target ? ofTarget(target) : {},
  ];
}

const present = (row: Prisma.AuditEntryGetPayload<object>): AuditEntry => ({
  id: String(row.id),
  action: row.action,
  actor: row.actor,
  actor_name: row.actorName,
  target: row.target,
  tenant_id: row.tenantId,
  project_id: row.projectId,
  address: row.address,
  door: row.door as Door | null,
  trace_id: row.traceId,
  count: row.count,
  details: row.details as Record<string, unknown>,
  created_at: row.createdAt.toISOString(),
});

@Injectable()
export class AuditReader {
  constructor(private readonly prisma: PrismaClient) {}

  /** What one request changed. A change and its entry are stored together, so no entry means no change. */
  async changesBy(actor: string, traceId: string): Promise<Page<OwnChange>> {
    const rows = await this.prisma.auditEntry.findMany({
      where: { actor, traceId, NOT: { action: { endsWith: '.refuse' } } },
      select: { action: true, target: true, details: true },
      distinct: ['action', 'target'],
      orderBy: { id: 'asc' },
    });
    return { data: rows as OwnChange[], next_cursor: null };
  }

  async list(scope: AuditScope, query: AuditQuery): Promise<Page<AuditEntry>> {
    const rows = await this.prisma.auditEntry.findMany({
      where: { ...scope, AND: matching(query), id: { lt: numericCursor(query, Number.MAX_SAFE_INTEGER) } },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', present);
  }

  /** Read a batch at a time, as fast as the client takes it. */
  export(scope: AuditScope, query: AuditExport): Readable {
    return Readable.from(this.#batches(scope, query), { objectMode: false });
  }

  async *#batches(scope: AuditScope, { format, ...filter }: AuditExport): AsyncGenerator<string> {
    let cursor: string | undefined;
    do {
      const { data, next_cursor } = await this.list(scope, { ...filter, limit: EXPORT_BATCH, cursor });
      yield format === 'csv'
        ? asCsv(data, COLUMNS, !cursor)
        : data.map((entry) => `${JSON.stringify(entry)}\n`).join('');
      cursor = next_cursor ?? undefined;
    } while (cursor);
  }
}
