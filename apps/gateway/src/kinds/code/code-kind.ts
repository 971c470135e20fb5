import { type DeployServer, type RuntimeName, Upload } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { Draft, Kind, VersionPlan } from '../kind.ts';
import { SandboxBackend } from '../sandbox/sandbox-backend.ts';
import { SandboxBuilds } from '../sandbox/sandbox-builds.ts';

/** A server that a tenant has written, with the kit or with an SDK, in any language. */
@Injectable()
export class CodeKind implements Kind<Upload['files']> {
  readonly name = 'code';
  readonly field = 'files';
  readonly source = Upload.shape.files;
  readonly hasSandbox = true;

  constructor(
    readonly backend: SandboxBackend,
    private readonly builds: SandboxBuilds,
  ) {}

  /** An isolate, unless the deploy has what only a process can use. */
  runtimeFor({ runtime, files = {}, entry, command, binary_files, config_files }: DeployServer): RuntimeName {
    const started = entry === undefined ? Object.keys(files) : [entry];
    const isPython =
      started.some((path) => path.endsWith('.py')) && !started.some((path) => /\.[cm]?[jt]sx?$/.test(path));
    return runtime ?? (isPython || command || binary_files || config_files ? 'process' : 'isolate');
  }

  build(files: Upload['files'], plan: VersionPlan, { entry, binary_files }: DeployServer): Promise<Draft> {
    return this.builds.draft(plan, { files, entry, binary_files });
  }
}
