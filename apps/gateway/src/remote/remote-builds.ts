import { BerthError, type Manifest, REMOTE_EXPORT, type Remote, type WorkerLink } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { repairTool } from '../servers/client-fit.ts';
import type { Draft, Terms } from '../servers/drafts.ts';

/** The guest does the work, so a stored version gains from every later release. */
const ENTRY = `export { default as ${REMOTE_EXPORT} } from './remote.json';\n`;

export const asServed = (offer: Manifest): Manifest => ({
  ...offer,
  tools: offer.tools.map(repairTool),
  changes_lists: false,
});

/** Makes the versions of remote servers. Only a sandbox ever speaks to one. */
@Injectable()
export class RemoteBuilds {
  constructor(@Given('worker') private readonly worker: WorkerLink) {}

  async draft(project: OwnedProject, terms: Terms, remote: Remote): Promise<Draft> {
    if (Object.keys(terms.vars).length > 0)
      throw new BerthError(
        'invalid_request',
        'vars: a remote server runs no code here. Name secrets in `remote.headers`.',
      );
    return await this.pin(project, terms, remote, await this.read(project, terms, remote));
  }

  /** What it offers at this moment. */
  async read(project: OwnedProject, terms: Terms, remote: Remote): Promise<Manifest> {
    return asServed((await this.#build(project, terms, remote)).manifest);
  }

  /** A version that serves `pinned`. The remote server is not asked. */
  async pin(project: OwnedProject, terms: Terms, remote: Remote, pinned: Manifest): Promise<Draft> {
    const build = await this.#build(project, terms, { ...remote, pinned });
    const { protocol, hostname } = new URL(remote.url);
    const isExposed = protocol === 'http:' && Object.keys({ ...remote.headers, ...remote.query }).length > 0;
    const warnings = isExposed ? [`Credentials go to ${hostname} unencrypted. Use an https:// URL.`] : [];
    return { ...terms, manifest: pinned, build: { ...build, warnings }, upload: { files: {} } };
  }

  #build({ id: projectId, tenantId }: OwnedProject, terms: Terms, spec: Remote & { pinned?: Manifest }) {
    const { versionId: keyId, slug, byAgent, settings } = terms;
    return this.worker.build({
      files: { 'server.js': ENTRY, 'remote.json': JSON.stringify(spec) },
      entry: 'server.js',
      tenantId,
      projectId,
      slug,
      vars: {},
      keyId,
      byAgent,
      outboundHosts: settings.outbound_hosts,
    });
  }
}
