/** The interface between the worker and its sandboxes. Each runtime implements it. */
import type {
  Answers,
  BuiltCode,
  CallObserver,
  CallRequest,
  CodeType,
  Diagnostic,
  EgressGrant,
  GuestLog,
  GuestSpan,
  Limits,
  Questions,
  Reply,
  ServerEvent,
  Proxies,
  ThrownError,
  Source,
  WorkerState,
} from '@berth/contracts';
import type { Opening } from '@berth/mcp-client';
import type { OutboundRecorder } from './egress/outbound.ts';
import type { Environment } from './environment.ts';

export interface Runtime {
  /** None of the source's code runs outside a sandbox. Rejects with a `BerthError` if the source is at fault. */
  build(source: Source, context: BuildContext): Promise<BuiltProgram>;
  /**
   * Rejects with `startup_failed` if the program throws, hangs or passes a limit while it loads.
   * Both arguments are lazy, so that the runtime can start its process while the database is read.
   */
  start(program: Program | Promise<Program>, loadSpec: () => Promise<SandboxSpec>): Promise<Sandbox>;
}

/** For a build that downloads and installs. */
export interface BuildContext {
  tenantId: string;
  /** The project's egress grant, for an image's registry. */
  grant: EgressGrant;
  /** `user:password`, for an image's registry. With `hosts`, it may be sent only to those. */
  credentials: { value: string; hosts: string[] | undefined } | undefined;
  progress(line: string): void;
  /** Stores the installed files in `folder`. Resolves to their id, and to their path relative to `filesDir`. */
  keep(folder: string, facts: { digest: string; bytes: number }): Promise<{ id: string; path: string }>;
}

/** The files that a process keeps. Its sandbox is their only writer while it lives. */
export interface Volume {
  /** It need not exist yet. */
  folder: string;
  /** What it may hold, and the error for passing that. */
  limit: { bytes: number; message: string };
  /** Aborted when another worker takes the volume over. The process must then not write again. */
  lost?: AbortSignal;
  noteBytes(bytes: number): void;
}

/** The part of a build that is stored and started. */
export type Program = Pick<BuiltCode, 'format' | 'code' | 'sourceMap'>;

export interface BuiltProgram extends BuiltCode {
  /** Its code may change its lists of tools, prompts or resources while it runs. */
  changesLists: boolean;
  /** From its package. Used if the server gives none. */
  description?: string;
}

export interface RuntimeOptions {
  /** A private directory for sockets, so its path must be short. */
  runtimeDir: string;
  limits: Limits;
  /** Non-public address ranges that all tenant code may reach. */
  egressAllow: string[];
  proxies: Proxies;
  /** A process ended for a reason that is not a limit. `diagnostics` is what it printed. */
  onCrash(diagnostics: string): void;
  onExit(cause: ExitCause): void;
}

export interface SandboxSpec {
  tenantId: string;
  kind: CodeType;
  slug: string;
  environment: Environment;
  /** The CPU limit of each call. */
  cpuMs: number;
  /** The sandbox may get changed secrets while it runs, through `adopt`. */
  holdsState?: boolean;
  /** For a process on stdio: the protocol revision to try first. Defaults to `legacy`. */
  opening?: Opening;
  /** Without a volume, a process's files are deleted when it ends. */
  volume?: Volume;
  startupRecorder: CallRecorder;
  /** Gets the notifications that belong to no call. */
  onNotification?: (event: ServerEvent) => void;
}

/** One function, or one version of a server, that is running. */
export interface Sandbox {
  readonly environment: Environment;
  readonly alive: boolean;
  /** Undefined while it is alive. */
  readonly exitCause: ExitCause | undefined;
  /** Resolves when the process is gone, every call is settled and its files are removed. */
  readonly ended: Promise<void>;
  /** A handler ignored its cancellation, and may still be running. */
  readonly hasAbandonedWork: boolean;
  readonly status: SandboxStatus;
  /** The memory that stopping it would free. */
  memoryBytes(): number;
  call(request: CallRequest, options: CallOptions): Promise<Outcome>;
  /** Continues a parked call. To dismiss one, resume it with an observer that is already cancelled. */
  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome>;
  /** Switches to new secrets without a restart. False if the sandbox has to be replaced instead. */
  adopt(environment: Environment): Promise<boolean>;
  stop(): Promise<void>;
}

export type SandboxStatus = Omit<WorkerState['sandboxes'][number], 'project_id' | 'calls' | 'retired'>;

/** Why a sandbox can end by itself. */
export const FAULTS = [
  'cpu',
  'memory',
  'heap',
  'threads',
  'volume',
  'startup_timeout',
  'crash',
  'exit',
] as const;
export type ExitCause = (typeof FAULTS)[number] | 'stopped';

export interface CallOptions {
  observer: CallObserver;
  recorder: CallRecorder;
  /** The wall time that the call may take, and the name of that limit for the error message. */
  wallLimit: { ms: number; name: string };
  /** Set only for a task, whose CPU budget starts again at each yield and step. Rejects with a reason for the tenant. */
  saveStep?: (name: string, json: string) => Promise<void>;
}

/** The call has asked questions, and waits in its sandbox until it is resumed or dismissed. */
export interface Parked {
  callId: number;
  questions: Questions;
}

/** The process ended before the call began, so it is safe to send again. */
export const NOT_STARTED = Symbol('not started');

export type Outcome = Reply | Parked | typeof NOT_STARTED;

export interface CallRecorder extends OutboundRecorder {
  log(line: GuestLog): void;
  exception(error: MappedError): void;
  span(span: GuestSpan): void;
  /** Takes this call's sensitive arguments out of output that may be recorded under another call. */
  hide(text: string): string;
}

/** An error whose stack names the tenant's own files and lines. */
export interface MappedError extends ThrownError {
  /** The innermost frame in those files. */
  origin: Omit<Diagnostic, 'message'>;
  /** A digest of the code there, if that is known. */
  site?: string;
}
