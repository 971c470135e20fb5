import { z } from 'zod';

/** Recorded inputs of one tool, to be held against its schema before and after a deploy. */
export interface InputCheck {
  before: unknown;
  /** Undefined if the tool is gone. */
  after?: unknown;
  inputs: unknown[];
}

export interface InputCheckRequest {
  tenantId: string;
  projectId: string;
  checks: InputCheck[];
}

/** The keyword of the schema that an input fails, and where, such as `items[].name`. */
const Misfit = z.object({ keyword: z.string().max(50), path: z.string().max(300) });
export type Misfit = z.infer<typeof Misfit>;

/** By check, then by input: why it no longer fits. One that never did has no misfits. Null if a schema cannot be read. */
export const Misfits = z.array(z.array(z.array(Misfit)).nullable());
export type Misfits = z.infer<typeof Misfits>;
