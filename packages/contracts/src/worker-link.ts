import type { WorkerState } from './api/operations.ts';
import type { Recording } from './api/recording.ts';
import type { InstalledPackage } from './api/packages.ts';
import type { ExposedServer, ServerSettings, Upload } from './api/servers.ts';
import type { Caller, CallObserver, CallRequest, Reply, Round } from './calls.ts';
import type { CodeType } from './frames.ts';
import type { InputCheckRequest, Misfits } from './input-checks.ts';
import type { Manifest } from './manifest.ts';
import type { ScriptAnswer, ScriptRequest } from './scripts.ts';

/** What a runtime builds a program from. */
export interface Source extends Upload, Pick<ServerSettings, 'runtime' | 'package' | 'command' | 'args'> {
  binary_files?: Record<string, string>;
}

/** The settings that decide what a sandbox is given, and what it may reach. */
export interface Access extends Pick<
  ServerSettings,
  'outbound_hosts' | 'env' | 'config_files' | 'package' | 'send_identity'
> {
  /** Its requests carry a signed statement of who its caller is. */
  signsCaller?: boolean;
  /** All that it names. */
  connections?: string[];
}

export interface BuildRequest extends Source, Access {
  tenantId: string;
  projectId: string;
  slug: string;
  vars: Record<string, string>;
  /** It is tried out with the secrets and the reach that it will have. */
  byAgent: boolean;
  /** The trial uses their credentials, where they have any. */
  deployer?: Caller;
  /** The trial's SQL is logged under it, and the build's progress is published under it. */
  keyId: string;
}

export interface BuiltCode {
  entry: string;
  /** The layout of `code`. A worker runs every format that was ever stored. */
  format: number;
  code: string;
  sourceMap: string;
  warnings: string[];
  /** For a process: the id of the installed files that it runs. */
  installId?: string;
  package?: InstalledPackage;
}

export interface Build extends BuiltCode {
  manifest: Manifest;
}

/** What a sandbox runs. Each generation of a function's key counts as a version of it. */
export interface CodeRef {
  projectId: string;
  versionId: string;
  /** `server`, if left out. */
  kind?: CodeType;
}

export interface SpanParent {
  traceId: string;
  spanId: string;
  /** Of its request, for the entries of what happens in it. */
  session?: string;
  unsampled?: boolean;
  /** The request is for a version that is not live. */
  isTrial?: boolean;
}

export interface WorkerCall extends CodeRef {
  request: CallRequest;
  parent: SpanParent;
  /** The project's, as the gateway knows it. A sandbox that started before it is replaced. */
  revision?: number;
  /** Any worker will do, and not only the version's home. */
  stateless?: boolean;
  /** Goes on with a parked call, giving it `request.answers`, in place of starting one. */
  resume?: string;
  /** Its result goes through filters afterwards, so the sandbox's span must keep none of its text. */
  isFiltered?: boolean;
  task?: {
    id: string;
    attempt: number;
    repeatable: boolean;
    /** What the project left out of its traces when the task was made. */
    privacy?: Pick<Recording, 'capture_payloads' | 'redact_keys'>;
  };
}

/** Asks for the next part of a volume's archive. The part at `offset` 0 begins the download. */
export interface ArchiveRequest {
  downloadId: string;
  tenantId: string;
  serverId: string;
  volumeId: string;
  /** Whether it is known to hold files, so that a missing folder is a fault. */
  isWritten: boolean;
  offset: number;
}

/** A volume whose row has been deleted, and the worker that held it then. */
export interface DeletedVolume {
  id: string;
  serverId: string;
  owner: string;
  holder: string;
}

/** A parked call's name begins with its worker's id. */
export const workerOfParked = (parked: string) => parked.slice(0, parked.indexOf('/'));

/** All that a gateway asks of a worker. Refusals are thrown as `BerthError`. */
export interface WorkerLink {
  /** Bundles an upload, boots it in a sandbox and reads its manifest. */
  build(request: BuildRequest): Promise<Build>;
  /** Bundles a function, and boots it to see that it has a handler. */
  buildFunction(request: BuildRequest): Promise<BuiltCode>;
  /** Boots an upload to learn which servers it exposes. */
  exposedServers(request: Omit<BuildRequest, 'slug'>): Promise<ExposedServer[]>;
  /** Holds recorded inputs against a tenant's schemas, which only a sandbox may do. */
  checkInputs(request: InputCheckRequest): Promise<Misfits>;
  call(call: WorkerCall, observer: CallObserver): Promise<Reply | Round>;
  /** Gives a script its next turn. */
  advanceScript(request: ScriptRequest): Promise<ScriptAnswer>;
  endScript(request: Pick<ScriptRequest, 'runId'>): Promise<void>;
  /** Cancels a parked call. Never rejects: one that cannot be reached expires. */
  dismiss(projectId: string, parked: string): Promise<void>;
  /** Whether the call would find its process already running. */
  isWarm(call: WorkerCall): Promise<boolean>;
  /** The names of the secrets in its running sandboxes, or else of those that it would start with. */
  heldSecrets(code: CodeRef): Promise<string[]>;
  /** In base64, and null after the last part. */
  readArchive(request: ArchiveRequest): Promise<string | null>;
  /** Ends a download before its last part. */
  closeArchive(request: Pick<ArchiveRequest, 'downloadId'>): Promise<void>;
  /** Resolves when the process that had the volume has ended. */
  stopWriter(volume: DeletedVolume): Promise<void>;
  /** Of every worker behind this link. */
  states(): Promise<WorkerState[]>;
  /** Has one finish what it has begun, and take no more. */
  withdraw(workerId: string): Promise<void>;
}
