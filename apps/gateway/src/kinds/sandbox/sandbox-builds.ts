import { conflict, type Source, type WorkerLink } from '@berth/contracts';
import { accessOf } from '@berth/server-model';
import { Inject, Injectable } from '@nestjs/common';
import { WORKER } from '../../core/dependencies.ts';
import { callerOf } from '../../core/principal.ts';
import { repairTool } from '../../servers/client-compatibility.ts';
import type { Draft, VersionPlan } from '../kind.ts';

/** Has a worker bundle or install a server, start it in a sandbox, and read its manifest. */
@Injectable()
export class SandboxBuilds {
  constructor(@Inject(WORKER) private readonly worker: WorkerLink) {}

  async draft(plan: VersionPlan, upload: Pick<Source, 'files' | 'entry' | 'binary_files'>): Promise<Draft> {
    const { project, versionId: keyId, slug, vars, byAgent, settings } = plan;
    const { runtime, command, args } = settings;
    if (runtime === 'process') await this.#checkFilesAreShared();
    const access = accessOf(settings);
    const build = await this.worker.build({
      ...upload,
      ...access,
      deployer: callerOf(plan.by, project),
      runtime,
      command,
      args,
      tenantId: project.tenantId,
      projectId: project.id,
      slug,
      vars,
      keyId,
      byAgent,
    });
    const { changes_lists, dynamic_lists } = build.manifest;
    const manifest = {
      ...build.manifest,
      tools: build.manifest.tools.map(repairTool),
      // A process's resources may be the caller's files, which the deploy did not see.
      ...(runtime === 'process' && { live_resources: true }),
      // Resources that were read with the deployer's account must not be shown to other callers.
      ...(access.connections?.length &&
        (changes_lists || dynamic_lists || build.manifest.pins) && { resources: [], live_resources: true }),
    };
    return { ...plan, manifest, build, upload: { files: upload.files, entry: build.entry } };
  }

  /** Otherwise a caller's files would depend on which worker serves them. */
  async #checkFilesAreShared(): Promise<void> {
    const workers = (await this.worker.states()).filter(({ state }) => state === 'active');
    for (const worker of workers) {
      const apart = workers.find(({ id }) => id !== worker.id && !worker.shares_files_with?.includes(id));
      if (apart)
        throw conflict(
          "A process keeps files, and this cluster's workers do not share their folder of files, so a caller's would be lost when another worker took over. The operator can mount one folder, such as an NFS share, on every worker at BERTH_FILES_DIR.",
        );
    }
  }
}
