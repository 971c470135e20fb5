import { z } from 'zod';

/** Limited, because every event id contains it and clients send an id back in a header. */
const LONGEST_RESUME_STATE = 1024;

const RequestId = z.union([z.string(), z.number()]);

/**
 * What any gateway needs to resume a stream. It is not signed, so it is trusted only within the caller's own
 * session, and the task that it names must be the caller's.
 */
const ResumeState = z.object({
  /** The gateway that holds the stream, and the stream there. */
  gateway: z.string().regex(/^[\w-]+$/),
  stream: z.string(),
  requestId: RequestId.optional(),
  progressToken: RequestId.optional().catch(undefined),
  following: z
    .object({ taskId: z.string(), handoffAt: z.number().optional(), called: z.string().optional() })
    .optional(),
});
export type ResumeState = z.infer<typeof ResumeState>;

export interface EventId {
  resumeState: ResumeState;
  /** Counts the task's events if `following` is set, and otherwise the stream's events. */
  position: number;
  /** The highest progress that has been sent. */
  progress: number;
}

/** Undefined if it would be too long, and the stream then cannot be resumed. */
export function writeResumeState(resumeState: ResumeState): string | undefined {
  const text = Buffer.from(JSON.stringify(resumeState)).toString('base64url');
  return text.length > LONGEST_RESUME_STATE ? undefined : text;
}

/** `unique` keeps the ids of one session apart, as MCP requires. */
export const writeEventId = (resumeState: string, position: number, progress: number, unique: string) =>
  [resumeState, position, Number.isFinite(progress) ? progress : '', unique].join('~');

export function readEventId(id: string): EventId | undefined {
  const [, resumeState = '', position, progress] = /^([\w-]+)~(\d{1,9})~([^~]*)~/.exec(id) ?? [];
  try {
    return {
      resumeState: ResumeState.parse(JSON.parse(Buffer.from(resumeState, 'base64url').toString())),
      position: Number(position),
      progress: progress ? Number(progress) : -Infinity,
    };
  } catch {
    return undefined;
  }
}

const END = 'end~';

/**
 * The official client resumes any stream that ends without a result, even after an error or its own
 * cancellation. This last event gives it an id that we answer with 204, which stops it.
 */
export const endEvent = (unique: string) => `id: ${END}${unique}\ndata: \n\n`;
export const isEndId = (id: string) => id.startsWith(END);
