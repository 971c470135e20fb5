import { z } from 'zod';
import { Notification } from './calls.ts';

/** A job carries only the id of a task or a webhook: PostgreSQL holds the rest, so a lost job can be made again. */
export const Job = z.object({ id: z.string() });

export interface NewJob {
  id: string;
  /** How many attempts came before. A dead worker's job may still be held when the next is needed. */
  attempt: number;
  /** How many of its tenant's tasks are ahead of it. Lower goes first. */
  rank: number;
}

/** A task's notification. They are numbered from 1, across attempts. */
export const TaskEvent = z.object({ number: z.int(), notification: Notification });
export type TaskEvent = z.infer<typeof TaskEvent>;
