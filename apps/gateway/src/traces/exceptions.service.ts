import {
  badCursor,
  type ExceptionDetail,
  type ExceptionGroup,
  type ExceptionQuery,
  notFound,
  type Page,
} from '@berth/contracts';
import type { Prisma, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../accounts/secrets/scrubbers.ts';
import { PRISMA, TELEMETRY } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { pageFrom } from '../core/pages.ts';
import { sourcesIn } from '../servers/sources.ts';

const LINES_AROUND = 5;
const LINE_CHARACTERS = 300;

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
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly scrubbers: Scrubbers,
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
    const upload = row.line > 0 ? await this.#uploadOf(row) : undefined;
    const text = upload && (await sourcesIn(upload)).get(row.file);
    if (!text) return { ...present(row), source: null };
    const secrets = await this.scrubbers.of(project);
    const first_line = Math.max(1, row.line - LINES_AROUND);
    const lines = text.split(/\r\n?|\n/, row.line + LINES_AROUND).slice(first_line - 1);
    return {
      ...present(row),
      source: { first_line, lines: lines.map((line) => secrets.text(line, LINE_CHARACTERS)) },
    };
  }

  /** A function keeps only its present code. A slug that was deleted and used again counts its versions afresh. */
  async #uploadOf(row: Row): Promise<Uint8Array | undefined> {
    const { projectId, server: slug, isFunction, lastVersion, lastSeenAt } = row;
    const createdAt = { lte: new Date(timeOf(lastSeenAt)) };
    const select = { upload: true };
    const found = await (isFunction
      ? this.prisma.hostedFunction.findFirst({
          where: { projectId, slug, version: lastVersion, createdAt },
          select,
        })
      : this.prisma.bundle.findFirst({
          where: { version: { number: lastVersion, createdAt, server: { projectId, slug } } },
          select,
        }));
    return found?.upload;
  }
}
