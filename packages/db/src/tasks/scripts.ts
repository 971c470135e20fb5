import type { ScriptResult } from '@berth/contracts';
import type { PrismaClient } from '../generated/client.ts';
import { bytesOfRow } from '../storage/usage.ts';
import { type Attempt, type TaskRef, UNFINISHED } from './rows.ts';

/** One of a script's calls. It is stored before it begins, and again when it has finished. */
export interface ScriptStep {
  id: number;
  tool: string;
  /** Of the tool and its arguments. */
  digest: string;
  isRepeatable: boolean;
  /** `order` is its place among the results that the script was given. */
  finished?: { order: number; result: ScriptResult; seen: string[] };
}

/** The request key of a task that a script's call became. */
export const stepKeyOf = (scriptId: string, step: number) => `script ${scriptId} ${step}`;

const RUNNING = { status: 'running_script' } as const;
const latest = ({ id, projectId, attempt }: Attempt) => ({ id, projectId, attempt, ...RUNNING });

/** Which gateway runs each script, and what the script has done. Only the latest attempt's writes take effect. */
export class ScriptStore {
  constructor(private readonly prisma: PrismaClient) {}

  /** Resolves to the ids of the scripts whose attempt is still the latest. */
  async heartbeat(attempts: Attempt[], heartbeatAt = new Date()): Promise<Set<string>> {
    const where = { OR: attempts.map(latest) };
    const rows = await this.prisma.task.updateManyAndReturn({
      where,
      data: { heartbeatAt },
      select: { id: true },
    });
    return new Set(rows.map(({ id }) => id));
  }

  /** Begins the next attempt of each script whose gateway has not been heard from. */
  adopt(silentSince: Date, except: string[]): Promise<Attempt[]> {
    return this.prisma.task.updateManyAndReturn({
      where: { ...RUNNING, heartbeatAt: { lt: silentSince }, id: { notIn: except } },
      data: { attempt: { increment: 1 }, heartbeatAt: new Date() },
      select: { id: true, projectId: true, attempt: true },
    });
  }

  async steps({ id, projectId }: TaskRef): Promise<ScriptStep[]> {
    const rows = await this.prisma.taskStep.findMany({ where: { taskId: id, task: { projectId } } });
    return rows.flatMap(({ value }) => (JSON.parse(value) as ScriptStep | null) ?? []);
  }

  /** False if the script has ended, or has a later attempt. */
  async saveStep({ id, projectId, attempt }: Attempt, step: ScriptStep): Promise<boolean> {
    const [name, value] = [JSON.stringify(`${step.id + 1}. ${step.tool}`), JSON.stringify(step)];
    const written = await this.prisma.$executeRaw`
      WITH task AS (
        UPDATE tasks SET state_bytes = state_bytes + ${step.finished ? bytesOfRow(name, name, value) : 0}
        WHERE id = ${id} AND project_id = ${projectId} AND attempt = ${attempt} AND status = 'running_script'
        RETURNING id
      )
      INSERT INTO task_steps (task_id, name, value) SELECT id, ${name}, ${value} FROM task
      ON CONFLICT (task_id, name) DO UPDATE SET value = excluded.value`;
    return written > 0;
  }

  /** The unfinished tasks of scripts that have ended. */
  orphans(): Promise<TaskRef[]> {
    return this.prisma.$queryRaw`
      SELECT id, project_id AS "projectId" FROM tasks step
      WHERE status = ANY (${UNFINISHED}::task_status[]) AND request_key LIKE 'script %' AND NOT EXISTS (
        SELECT FROM tasks WHERE id = split_part(step.request_key, ' ', 2) AND status = 'running_script')`;
  }
}
