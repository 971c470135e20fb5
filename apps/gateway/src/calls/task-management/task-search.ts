import { setImmediate } from 'node:timers/promises';
import { ATTR, type Settings, type TaskDetail, type TaskPage, type TaskQuery } from '@berth/contracts';
import { escapeLike, type Prisma, PrismaClient, type TaskStatus } from '@berth/db';
import type { Scrubber } from '@berth/scrubber';
import { spellingsOf } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { olderThan, pageFrom, timeCursor } from '../../core/pages.ts';
import { BULK, present, presentDetail, WITH_SERVER, WITH_STEPS } from './present-task.ts';

const ALSO_SHOWN_AS: Partial<Record<TaskStatus, TaskStatus[]>> = {
  queued: ['waiting'],
  running: ['running_script'],
};

/** Few, since a task's request and reply may be megabytes each. */
const BATCH = 20;
/** One search reads at most this many tasks, and reports where it stopped. */
const MOST_TASKS = 1000;
const MOST_CHARACTERS = 16_000_000;
const NEWEST_FIRST: Prisma.TaskOrderByWithRelationInput[] = [{ createdAt: 'desc' }, { id: 'desc' }];

const cursorOf = ({ createdAt, id }: { createdAt: Date; id: string }) => timeCursor(createdAt, id);

function calledBy(caller: string): Prisma.TaskWhereInput {
  const attribute = `"${ATTR.callerName}":${JSON.stringify(caller)}`;
  return { OR: [{ callerId: caller }, { requestSpans: { contains: escapeLike(attribute) } }] };
}

function whereOf(project: OwnedProject, query: TaskQuery): Prisma.TaskWhereInput {
  const { status, server, tool, caller, since, until, cursor } = query;
  const statuses: TaskStatus[] | undefined = status && [status, ...(ALSO_SHOWN_AS[status] ?? [])];
  return {
    projectId: project.id,
    status: statuses && { in: statuses },
    tool,
    createdAt: { gte: since && new Date(since), lt: until && new Date(until) },
    ...(server && { version: { server: { slug: server } } }),
    AND: [olderThan(cursor, 'id'), caller ? calledBy(caller) : {}],
  };
}

function mentions({ id, tool, input, output, progress, steps }: TaskDetail, spellings: string[]): boolean {
  const shown = [id, tool, input, output, progress?.message, ...steps].join('\n').toLowerCase();
  return spellings.some((spelling) => shown.includes(spelling));
}

@Injectable()
export class TaskSearch {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly scrubbers: Scrubbers,
  ) {}

  async list(project: OwnedProject, query: TaskQuery): Promise<TaskPage> {
    const secrets = await this.scrubbers.of(project);
    if (query.text) return await this.#withText(project, query, query.text, secrets);
    const rows = await this.prisma.task.findMany({
      where: whereOf(project, query),
      include: WITH_SERVER,
      omit: BULK,
      orderBy: NEWEST_FIRST,
      take: query.limit + 1,
    });
    return { ...pageFrom(rows, query, cursorOf, (row) => present(row, secrets)), searched_to: null };
  }

  /**
   * Tasks are stored unredacted, so a database search would let a reader test guesses at hidden values. Each
   * task is therefore redacted before it is matched.
   */
  async #withText(
    project: OwnedProject,
    query: TaskQuery,
    text: string,
    secrets: Scrubber,
  ): Promise<TaskPage> {
    const spellings = spellingsOf(text).map((spelling) => spelling.toLowerCase());
    const data: TaskPage['data'] = [];
    let { cursor } = query;
    let [tasks, characters] = [0, 0];
    for (;;) {
      const rows = await this.prisma.task.findMany({
        where: whereOf(project, { ...query, cursor }),
        include: WITH_STEPS,
        orderBy: NEWEST_FIRST,
        take: BATCH,
      });
      for (const row of rows) {
        if (mentions(presentDetail(row, secrets, this.settings.limits.captured_bytes), spellings)) {
          if (data.length === query.limit) return { data, next_cursor: cursor ?? null, searched_to: null };
          data.push(present(row, secrets));
        }
        cursor = cursorOf(row);
        characters += row.request.length + (row.reply?.length ?? 0);
        if (++tasks >= MOST_TASKS || characters >= MOST_CHARACTERS)
          return { data, next_cursor: cursor, searched_to: row.createdAt.toISOString() };
        // Redacting uses the CPU, so yield after each task to let calls through.
        await setImmediate();
      }
      if (rows.length < BATCH) return { data, next_cursor: null, searched_to: null };
    }
  }
}
