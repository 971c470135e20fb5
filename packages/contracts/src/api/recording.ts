import { z } from 'zod';

/** What a project's traces keep. */
export const Recording = z.strictObject({
  retention_ms: z
    .int()
    .min(1000)
    .nullable()
    .describe("At most the operator's `trace_retention_ms`, which null means")
    .default(null),
  capture_payloads: z
    .boolean()
    .describe("Whether inputs, outputs and functions' bodies are kept")
    .default(true),
  capture_connected: z
    .boolean()
    .describe(
      "Whether calls that use a caller's own account are recorded like others. Each person is asked first",
    )
    .default(false),
  redact_keys: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[\p{L}\p{N}_. -]{1,64}$/u, 'must be up to 64 letters, digits and _ . -'),
    )
    .max(100)
    .describe(
      'Besides `password`, `authorization` and the like. A key counts if it ends in one, in any case.',
    )
    .default([]),
  sample_rate: z.number().min(0).max(1).describe('The share of quick successes that is kept').default(1),
});
export type Recording = z.infer<typeof Recording>;

const { retention_ms, capture_payloads, capture_connected, redact_keys, sample_rate } = Recording.shape;

/** What is left out stays, so that changing one field cannot turn capture back on. */
export const ChangeRecording = z
  .strictObject({
    retention_ms: retention_ms.unwrap(),
    capture_payloads: capture_payloads.unwrap(),
    capture_connected: capture_connected.unwrap(),
    redact_keys: redact_keys.unwrap(),
    sample_rate: sample_rate.unwrap(),
  })
  .partial();
export type ChangeRecording = z.infer<typeof ChangeRecording>;

export const RecordingState = z.object({
  retention_ms: z.int().nullable(),
  longest_retention_ms: z.int(),
  capture_payloads: z.boolean(),
  capture_connected: z.boolean(),
  redact_keys: z.array(z.string()),
  sample_rate: z.number(),
});
export type RecordingState = z.infer<typeof RecordingState>;

/** Stands in a trace for an input or an output, while `capture_payloads` is off. */
export const NOT_CAPTURED = '[not captured]';
