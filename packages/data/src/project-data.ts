import { BerthError, type Preset, type Settings, type SqlResult, type Table } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { EmbeddedEngine } from './engines/embedded.ts';
import type { Connection, Engine } from './engines/engine.ts';
import { PostgresEngine } from './engines/postgres.ts';
import { Execution, type Job } from './execution.ts';
import { applyPreset, readTables } from './presets.ts';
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

function engineFor({ settings, ...options }: ProjectDataOptions): Engine {
  const { dataDatabaseUrl: dataUrl, databaseUrl: platformUrl, dataDir, limits } = settings;
  return (dataUrl ?? platformUrl)
    ? new PostgresEngine({ ...options, dataUrl, platformUrl })
    : new EmbeddedEngine({ ...options, dataDir, idleMs: limits.sandbox_idle_ms });
}

/** Every project's tables. Nothing is started or made until a project first sends a statement. */
export class ProjectData {
  readonly #prepared = new LRUCache<string, Promise<void>>({ max: 10_000 });
  readonly #lines = new Map<string, { inTurn: LimitFunction; length: number }>();
  #engine: Engine | undefined;

  constructor(private readonly options: ProjectDataOptions) {}

  run(job: Job): Promise<SqlResult> {
    const values = job.values.map(asParameter);
    return this.#connect(job.projectId, job.access, (connection) =>
      new Execution(connection, { ...job, values }, this.options.settings.limits).run(),
    );
  }

  async tables(projectId: string): Promise<Table[]> {
    if (!(await this.options.prisma.dataSchema.count({ where: { projectId } }))) return [];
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
      await this.#use().remove(projectId);
      await prisma.dataSchema.deleteMany({ where: { projectId } });
    }
  }

  async close(): Promise<void> {
    await this.#engine?.close();
  }

  #use(): Engine {
    return (this.#engine ??= engineFor(this.options));
  }

  /** A project waits in a line of its own, and its visitors in another, so neither crowds anyone else out. */
  async #connect<T>(
    projectId: string,
    access: Access,
    work: (connection: Connection) => Promise<T>,
  ): Promise<T> {
    const engine = this.#use();
    const key = `${projectId} ${access === 'owner'}`;
    const line = this.#lines.get(key) ?? { inTurn: pLimit(engine.share), length: 0 };
    const { sql_waiting } = this.options.settings.limits;
    if (line.length >= sql_waiting) {
      const detail = `${sql_waiting} of this project's statements are waiting (sql_waiting). Try again shortly.`;
      throw new BerthError('overloaded', detail, { retryAfterSeconds: 1 });
    }
    this.#lines.set(key, line);
    line.length++;
    try {
      await this.#prepare(projectId);
      return await line.inTurn(() => engine.connect(projectId, work));
    } finally {
      if (--line.length === 0) this.#lines.delete(key);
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
