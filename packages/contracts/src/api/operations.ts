import { z } from 'zod';
import { Figures } from './charts.ts';
import { Named, Timestamp } from './common.ts';
import { Entry } from './entries.ts';

export const TenantLoad = Figures.extend({
  tenant: Named,
  suspended: z.boolean(),
  projects: z.array(Named.extend({ calls: z.int() })).describe('Those that had calls, the busiest first'),
});
export type TenantLoad = z.infer<typeof TenantLoad>;

const Owner = { tenant: Named, project: Named };

export const CallInFlight = Entry.extend(Owner);
export type CallInFlight = z.infer<typeof CallInFlight>;

export const SandboxState = z.object({
  project_id: z.string(),
  kind: z.enum(['server', 'function']),
  slug: z.string(),
  calls: z.int().describe('In flight, or parked'),
  retired: z.boolean().describe('It ends when those have'),
  frozen: z.boolean().optional().describe('An idle process that uses no CPU until its next call'),
  resident_bytes: z.int(),
  cpu_ms: z.number().describe('Since it started'),
  started_at: Timestamp,
});
export type SandboxState = z.infer<typeof SandboxState>;

const WorkerFacts = z.object({
  id: z.string(),
  url: z.string().nullable().describe('Null on a node that is alone'),
  state: z.enum(['active', 'draining', 'unreachable']),
  running_tasks: z.int(),
  most_sandboxes: z.int(),
});
export type WorkerState = z.infer<typeof WorkerFacts> & {
  sandboxes: SandboxState[];
  /** The ids of the workers that have the same folder of files, its own included. */
  shares_files_with?: string[];
};

export const Worker = WorkerFacts.extend({ sandboxes: z.array(SandboxState.extend(Owner)) });
export type Worker = z.infer<typeof Worker>;

export const QueueHealth = z.object({
  waiting: z.int().describe("Behind their tenant's other tasks, or for a retry"),
  queued: z.int().describe('For a worker'),
  running: z.int(),
  input_required: z.int(),
  longest_wait_ms: z.int().describe('Of those that are queued'),
  completed_last_hour: z.int(),
  failed_last_hour: z.int().describe('Interrupted ones too'),
});
export type QueueHealth = z.infer<typeof QueueHealth>;

export const Ready = z.object({ status: z.literal('ok') });

export const Alive = z.object({ status: z.enum(['ok', 'stopping', 'storage_full']) });
