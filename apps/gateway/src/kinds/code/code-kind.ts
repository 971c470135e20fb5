import { type DeployServer, runtimeOfCode, Upload } from '@berth/contracts';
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
  readonly runtimeFor = runtimeOfCode;
  readonly fromFiles = (upload: Upload) => upload;

  constructor(
    readonly backend: SandboxBackend,
    private readonly builds: SandboxBuilds,
  ) {}

  build(files: Upload['files'], plan: VersionPlan, { entry, binary_files }: DeployServer): Promise<Draft> {
    return this.builds.draft(plan, { files, entry, binary_files });
  }
}
