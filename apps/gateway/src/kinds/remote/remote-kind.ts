import {
  BerthError,
  type DeployServer,
  invalid,
  type Manifest,
  Remote,
  REMOTE_EXPORT,
} from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Connections } from '../../accounts/connections/connections.service.ts';
import { checkHoldsNoKey } from '../../accounts/secrets/var-checks.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { repairTool } from '../../servers/client-compatibility.ts';
import type { Draft, Kind, VersionPlan } from '../kind.ts';
import { SandboxBackend } from '../sandbox/sandbox-backend.ts';
import { SandboxBuilds } from '../sandbox/sandbox-builds.ts';
import { offerOfDefinitions } from './given-definitions.ts';
import { withConnections } from './remote-connections.ts';

/** The bundle holds only the address and the pins. The guest does the work, so stored versions get later releases' fixes. */
const ENTRY = `export { default as ${REMOTE_EXPORT} } from './remote.json';\n`;

/** One sandbox serves all callers: it runs none of the server's code, and keeps a session for each. */
const asServed = (offer: Manifest): Manifest => ({
  ...offer,
  tools: offer.tools.map(repairTool),
  default_state: 'shared',
  live_resources: true,
  changes_lists: false,
});

/** A server that runs elsewhere. Only a sandbox speaks to it, so egress rules, sealed secrets and limits apply. */
@Injectable()
export class RemoteKind implements Kind<Remote> {
  readonly name = 'remote';
  readonly field = 'remote';
  readonly source = Remote;
  readonly pinning = {
    asServed,
    read: async (plan: VersionPlan) => asServed((await this.#draft(plan)).manifest),
    pin: async (plan: VersionPlan, manifest: Manifest) => ({
      ...(await this.#draft(plan, manifest)),
      manifest,
    }),
  };

  constructor(
    readonly backend: SandboxBackend,
    private readonly builds: SandboxBuilds,
    private readonly connections: Connections,
  ) {}

  async prepare(by: Actor, project: OwnedProject, request: DeployServer): Promise<DeployServer> {
    const remote = Remote.parse(request.remote);
    await checkHoldsNoKey('remote.url', remote.url);
    const deploy = { by, project, slug: request.slug, isDryRun: request.dry_run };
    return { ...request, remote: await withConnections(this.connections, deploy, remote) };
  }

  async build(
    { url, headers, query }: Remote,
    plan: VersionPlan,
    { definitions }: DeployServer,
  ): Promise<Draft> {
    if (Object.keys(plan.vars).length > 0)
      throw invalid('vars: a remote server runs no code here. Name secrets in `remote.headers`.');
    const given = definitions === undefined ? undefined : asServed(offerOfDefinitions(definitions));
    const manifest = await this.pinning.read(plan).catch((error: unknown) => {
      if (given && error instanceof BerthError && error.code === 'connection_required') return given;
      throw error;
    });
    const draft = await this.pinning.pin(plan, manifest);
    const { protocol, hostname } = new URL(url);
    const isExposed = protocol === 'http:' && Object.keys({ ...headers, ...query }).length > 0;
    const warnings = isExposed ? [`Credentials go to ${hostname} unencrypted. Use an https:// URL.`] : [];
    if (manifest === given)
      warnings.push(
        `${hostname} could not be read without an account, so the given definitions were pinned. Connect, and run \`berth review ${plan.slug}\` to check them.`,
      );
    return { ...draft, build: { ...draft.build, warnings } };
  }

  /** With `pinned`, the remote server is not contacted. */
  async #draft(plan: VersionPlan, pinned?: Manifest): Promise<Draft> {
    const files = { 'server.js': ENTRY, 'remote.json': JSON.stringify({ ...plan.settings.remote, pinned }) };
    return { ...(await this.builds.draft(plan, { files, entry: 'server.js' })), upload: { files: {} } };
  }
}
