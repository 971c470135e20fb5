import {
  badCursor,
  type ExceptionDetail,
  type ExceptionGroup,
  type ExceptionQuery,
  notFound,
  type Page,
} from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { TELEMETRY } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import { SourceExcerpts } from './source-excerpts.ts';

type Row = Prisma.ExceptionGroupGetPayload<object>;

const timeOf = (microseconds: bigint) => new Date(Number(microseconds / 1000n)).toISOString();

const present = (row: Row): ExceptionGroup => ({
  id: row.id,
  server: row.server,
  is_function: row.isFunction,
  type: row.type,
  message: row.message,
  stack: row.stack,
  file: row.file || null,
  line: row.line || null,
  trace_id: row.traceId,
  count: row.count,
  first_version: row.firstVersion,
  last_version: row.lastVersion,
  first_seen_at: timeOf(row.firstSeenAt),
  last_seen_at: timeOf(row.lastSeenAt),
});

function olderThan(cursor: string | undefined): Prisma.ExceptionGroupWhereInput {
  if (cursor === undefined) return {};
  const [, time, id] = /^(\d{1,18})-([0-9a-f]{16})$/.exec(cursor) ?? [];
  if (!time) throw badCursor();
  return { OR: [{ lastSeenAt: { lt: BigInt(time) } }, { lastSeenAt: BigInt(time), id: { lt: id } }] };
}

@Injectable()
export class Exceptions {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly excerpts: SourceExcerpts,
  ) {}

  async list(project: OwnedProject, query: ExceptionQuery): Promise<Page<ExceptionGroup>> {
    await this.telemetry.flushTallies();
    const rows = await this.prisma.exceptionGroup.findMany({
      where: { projectId: project.id, server: query.server, ...olderThan(query.cursor) },
      orderBy: [{ lastSeenAt: 'desc' }, { id: 'desc' }],
      take: query.limit + 1,
    });
    return pageFrom(rows, query, ({ lastSeenAt, id }) => `${lastSeenAt}-${id}`, present);
  }

  async get(project: OwnedProject, id: string): Promise<ExceptionDetail> {
    const row = await this.prisma.exceptionGroup.findUnique({
      where: { projectId_id: { projectId: project.id, id } },
    });
    if (!row) throw notFound('There is no such exception, or it was pruned.');
    const { server, isFunction, lastVersion: version, file, line } = row;
    const run = { server, isFunction, version, at: new Date(timeOf(row.lastSeenAt)) };
    return { ...present(row), source: await this.excerpts.around(project, run, file, line) };
  }
}
