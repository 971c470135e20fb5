import { BerthError, type Preset, type Settings, type SqlResult, type Table } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { EmbeddedEngine } from './engines/embedded.ts';
import type { Connection, Engine } from './engines/engine.ts';
import { PostgresEngine } from './engines/postgres.ts';
import { Execution, type Job } from './execution.ts';
import { applyPreset, readTables } from './presets.ts';
import { Room } from './room.ts';
import type { Access } from './roles.ts';
import { asParameter } from './values.ts';

export interface ProjectDataOptions {
  settings: Settings;
  /** The platform's database, which notes the projects that have a schema. */
  prisma: PrismaClient;
  runtimeDir: string;
  /** The roles' passwords derive from it. */
  key: Buffer;
  onError(error: Error): void;
}

const SPARE_MS = 15_000;

interface ProjectQueue {
  inTurn: LimitFunction;
  length: number;
  /** How many of its statements have run out of time. */
  timeouts: number;
}

const busy = (detail: string) =>
  new BerthError('overloaded', `${detail} Try again shortly.`, { retryAfterSeconds: 1 });

function engineFor({ settings, ...options }: ProjectDataOptions): Engine {
  const { dataDatabaseUrl: dataUrl, databaseUrl: platformUrl, dataDir, limits } = settings;
  return (dataUrl ?? platformUrl)
    ? new PostgresEngine({ ...options, dataUrl, platformUrl })
    : new EmbeddedEngine({
        ...options,
        dataDir,
        reserveMb: limits.disk_reserve_mb,
        idleMs: limits.sandbox_idle_ms,
        longestTurnMs: 3 * limits.sql_ms + SPARE_MS,
      });
}

/** Every project's tables. Nothing is started or made until a project first sends a statement. */
export class ProjectData {
  readonly #prepared = new LRUCache<string, Promise<void>>({ max: 10_000 });
  readonly #rooms = new LRUCache<string, Room>({ max: 10_000, memoMethod: (id) => new Room(id) });
  readonly #queues = new Map<string, ProjectQueue>();
  #engine: Engine | undefined;

  constructor(private readonly options: ProjectDataOptions) {}

  async run(job: Job): Promise<SqlResult> {
    const values = job.values.map(asParameter);
    // A stranger's statement starts and makes nothing.
    if (job.access !== 'owner' && !(await this.#hasSchema(job.projectId)))
      throw new BerthError('forbidden', 'This project has no table that is open to you.');
    const { limits } = this.options.settings;
    return await this.#connect(job.projectId, job.access, (connection) =>
      new Execution(connection, { ...job, values }, limits, this.#rooms.memo(job.projectId)).run(),
    );
  }

  async tables(projectId: string): Promise<Table[]> {
    if (!(await this.#hasSchema(projectId))) return [];
    return await this.#connect(projectId, 'owner', ({ client }) => readTables(client, projectId));
  }

  /** `name` is that of one of `tables`. */
  setPreset(projectId: string, name: string, preset: Preset): Promise<void> {
    return this.#connect(projectId, 'owner', ({ client }) => applyPreset(client, projectId, name, preset));
  }

  /** Drops the tables of projects that have been deleted. */
  async dropOrphans(): Promise<void> {
    const { prisma } = this.options;
    const orphans = await prisma.$queryRaw<{ projectId: string }[]>`
      SELECT project_id AS "projectId" FROM data_schemas WHERE NOT EXISTS (SELECT FROM projects WHERE id = project_id)`;
    for (const { projectId } of orphans) {
      this.#prepared.delete(projectId);
      this.#rooms.delete(projectId);
      await this.#use().remove(projectId);
      await prisma.dataSchema.deleteMany({ where: { projectId } });
    }
  }

  async close(): Promise<void> {
    await this.#engine?.close();
  }

  async #hasSchema(projectId: string): Promise<boolean> {
    return (
      this.#prepared.has(projectId) ||
      (await this.options.prisma.dataSchema.count({ where: { projectId } })) > 0
    );
  }

  #use(): Engine {
    return (this.#engine ??= engineFor(this.options));
  }

  /** A project waits in a queue of its own, and its visitors in another, so neither crowds anyone else out. */
  async #connect<T>(
    projectId: string,
    access: Access,
    work: (connection: Connection) => Promise<T>,
  ): Promise<T> {
    const engine = this.#use();
    const key = `${projectId} ${access === 'owner'}`;
    const queue = this.#queues.get(key) ?? { inTurn: pLimit(engine.share), length: 0, timeouts: 0 };
    const { sql_waiting } = this.options.settings.limits;
    if (queue.length >= sql_waiting)
      throw busy(`${sql_waiting} of this project's statements are waiting (sql_waiting).`);
    const { timeouts } = queue;
    this.#queues.set(key, queue);
    queue.length++;
    try {
      await this.#prepare(projectId);
      return await queue.inTurn(() => {
        // Or one visitor's batch of endless statements would hold the database for minutes.
        if (access !== 'owner' && queue.timeouts > timeouts)
          throw busy("Another visitor's statement ran out of time.");
        return engine.connect(projectId, work).catch((error: unknown) => {
          if (error instanceof BerthError && error.code === 'sql_timeout') queue.timeouts++;
          throw error;
        });
      });
    } finally {
      if (--queue.length === 0) this.#queues.delete(key);
    }
  }

  #prepare(projectId: string): Promise<void> {
    let prepared = this.#prepared.get(projectId);
    if (!prepared) {
      prepared = this.options.prisma.dataSchema
        .createMany({ data: { projectId }, skipDuplicates: true })
        .then(() => this.#use().prepare(projectId));
      this.#prepared.set(projectId, prepared);
      prepared.catch(() => this.#prepared.delete(projectId));
    }
    return prepared;
  }
}
