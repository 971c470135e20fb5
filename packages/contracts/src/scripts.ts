/** A script runs in turns. Each turn gives it one thing, and ends when it can do no more without another. */
import { z } from 'zod';
import type { Failure } from './calls.ts';

export interface ScriptStart {
  code: string;
  /** Its clock stands still at `now`, and its random numbers follow from `seed`, so that a replay does the same. */
  now: number;
  seed: string;
  outputBytes: number;
}

/** How one of its calls ended: with a value as JSON text, or with the message of the error that it throws. */
export type ScriptResult = { json: string } | { error: string };

export type ScriptInput = { start: ScriptStart } | { id: number; result: ScriptResult };

/** The sandbox's word, which is checked. */
export const ScriptTurn = z.object({
  calls: z.array(z.object({ id: z.int().min(0), name: z.string().max(256), json: z.string() })),
  end: z.object({ text: z.string(), isError: z.boolean(), printed: z.string() }).optional(),
});
export type ScriptTurn = z.infer<typeof ScriptTurn>;

export interface ScriptRequest {
  /** Names one sandbox. */
  runId: string;
  tenantId: string;
  projectId: string;
  sandboxQuota: number | undefined;
  input: ScriptInput;
}

/** Null if its sandbox has gone, through no fault of the script's. */
export type ScriptAnswer = ScriptTurn | { failure: Failure } | null;
