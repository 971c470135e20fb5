import { z } from 'zod';

/** Ids come back in a header, and each event repeats one. */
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
  /** Among the task's events if the resume state follows one, and else among the stream's. */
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
 * cancellation. This last event gives it an id to which we answer that there is no more.
 */
export const endEvent = (unique: string) => `id: ${END}${unique}\ndata: \n\n`;
export const isEndId = (id: string) => id.startsWith(END);
