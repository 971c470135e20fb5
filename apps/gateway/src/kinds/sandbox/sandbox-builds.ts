import type { Upload, WorkerLink } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { WORKER } from '../../core/dependencies.ts';
import { repairTool } from '../../servers/client-compatibility.ts';
import type { Draft, VersionPlan } from '../kind.ts';

/** Has a worker bundle files, start them in a sandbox, and read their manifest. */
@Injectable()
export class SandboxBuilds {
  constructor(@Inject(WORKER) private readonly worker: WorkerLink) {}

  async draft(plan: VersionPlan, upload: Upload): Promise<Draft> {
    const { project, versionId: keyId, slug, vars, byAgent, settings } = plan;
    const build = await this.worker.build({
      ...upload,
      tenantId: project.tenantId,
      projectId: project.id,
      slug,
      vars,
      keyId,
      byAgent,
      outboundHosts: settings.outbound_hosts,
    });
    const manifest = { ...build.manifest, tools: build.manifest.tools.map(repairTool) };
    return { ...plan, manifest, build, upload: { files: upload.files, entry: build.entry } };
  }
}
