import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answers, CallRequest, Limits, LogLevel, Reply } from '@berth/contracts';
import type { CallTable } from '../calls/call-table.ts';
import type { CallOptions, CallRecorder, Outcome } from '../runtime.ts';
import type { RunningJail } from './jails.ts';
import type { Destination } from './supervisor/messages.ts';

/** A successful call that is quicker than this skips the limit check: it cannot have gone far past a limit. */
const QUICK_MS = 20;
const MOST_PROBLEMS = 3;

export interface DrivenCall {
  readonly id: number;
  readonly startedAt: number;
  /** Why its outbound connections failed. The program itself saw only that they ended. */
  readonly egressProblems: Set<string>;
}

export interface ProgramLink {
  /** Resolves when all that the program sent has been read. */
  readonly ended: Promise<void>;
  /** Resolves when it is ready for calls. It never settles if the program ends first. */
  open(): Promise<void>;
  tryPort?(at: Destination): Promise<void>;
}

/** Speaks to a process's program: in MCP, or in the guest's frames if it is written with the kit. */
export interface Driver {
  readonly table: CallTable;
  readonly running: DrivenCall[];
  /** The call to which the process's latest activity can safely be attributed. */
  current(): DrivenCall | undefined;
  connect(jail: RunningJail): ProgramLink;
  open(request: CallRequest, options: CallOptions): Promise<Outcome>;
  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome>;
}

export interface DriverHost {
  limits: Limits;
  startupRecorder(): CallRecorder | undefined;
  /** Without `callId`, the line goes to the latest call. */
  log(level: LogLevel, text: string, callId?: number): void;
  noteProblem(problem: string): void;
  /** A call has begun, or a task has reported progress. */
  grantCpu(): void;
  /** Resolves to whether the process is still within its limits. */
  checkLimits(): Promise<boolean>;
  ended(call: DrivenCall): void;
}

/** A program sees only that its connection ended, so the error that it gives lacks the reason. */
function withProblems(reply: Reply, { egressProblems }: DrivenCall): Reply {
  const text = [...egressProblems]
    .slice(-MOST_PROBLEMS)
    .map((problem) => `Berth: ${problem}`)
    .join('\n');
  if (!text || 'failure' in reply) return reply;
  if ('error' in reply) return { error: { ...reply.error, message: `${reply.error.message}\n${text}` } };
  const { content } = reply.result;
  return Array.isArray(content)
    ? { result: { ...reply.result, content: [...content, { type: 'text', text }] } }
    : reply;
}

/** The reply that the caller gets. Undefined if the process is past a limit, so that its exit settles the call. */
export async function finalReply(
  host: DriverHost,
  call: DrivenCall,
  reply: Reply,
): Promise<Reply | undefined> {
  const hasFailed = !('result' in reply) || reply.result.isError === true;
  const isSuspect = hasFailed || performance.now() - call.startedAt > QUICK_MS;
  // Both waits also let us read what the program printed just before it replied.
  if (!isSuspect) await nextTurn();
  else if (!(await host.checkLimits())) return undefined;
  host.ended(call);
  return hasFailed ? withProblems(reply, call) : reply;
}
