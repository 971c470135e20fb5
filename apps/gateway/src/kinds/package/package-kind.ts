import { type DeployServer, invalid, PackageSource } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { checkArguments } from '../../accounts/secrets/var-checks.ts';
import type { Draft, Kind, VersionPlan } from '../kind.ts';
import { SandboxBackend } from '../sandbox/sandbox-backend.ts';
import { SandboxBuilds } from '../sandbox/sandbox-builds.ts';

const INSTEAD = { args: 'package.args', entry: 'package.bin', binary_files: 'config_files' } as const;

/** A server that someone has published on npm or PyPI, or as a container image. A worker installs it. */
@Injectable()
export class PackageKind implements Kind<PackageSource> {
  readonly name = 'package';
  readonly field = 'package';
  readonly source = PackageSource;
  /** A package has no files to edit: its settings describe it fully. */
  readonly fromFiles = () => ({});

  constructor(
    readonly backend: SandboxBackend,
    private readonly builds: SandboxBuilds,
  ) {}

  runtimeFor(request: DeployServer) {
    if (request.runtime === 'isolate')
      throw invalid(
        'runtime: a package runs as a process. For an isolate, `berth deploy npm:NAME --runtime isolate` bundles it as code.',
      );
    for (const [field, instead] of Object.entries(INSTEAD))
      if (request[field as keyof typeof INSTEAD] !== undefined)
        throw invalid(`${field}: is for \`files\`. A package takes \`${instead}\`.`);
    return 'process' as const;
  }

  async build({ args }: PackageSource, plan: VersionPlan): Promise<Draft> {
    await checkArguments('package.args', args);
    return await this.builds.draft(plan, { files: {} });
  }
}
