import { BerthError, dataUrlOf, type SandboxKey, SESSION_HEADER } from '@berth/contracts';
import { openSecrets } from '@berth/db';
import { type Environment, placeholderFor, type Seal } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';
import { answerThroughOutages } from './data-requests.ts';

const KEY = 'BERTH_SECRET_KEY';

/** The settings of a deploy that shape its sandbox's environment. */
export interface Deployment {
  projectId: string;
  vars: Record<string, string>;
  byAgent: boolean;
  outboundHosts?: string[];
  key: SandboxKey;
}

/**
 * Puts together what a sandbox gets: vars, secrets, egress rules, and access to its project's tables. The
 * worker answers `BERTH_URL` itself, with the gateway's code, so SQL works whatever the public URL is, and
 * while gateways drain.
 */
export class Environments {
  constructor(private readonly dependencies: WorkerDependencies) {}

  async load({ projectId, vars, byAgent, outboundHosts, key }: Deployment): Promise<Environment> {
    const { database, sealer, settings } = this.dependencies;
    // The revision is read first, so that it is never newer than the secrets.
    const project = await database.prisma.project.findUnique({ where: { id: projectId } });
    if (!project) throw new BerthError('not_found', 'The project has been deleted.');
    const { secrets: all, scrubber } = await openSecrets(database.prisma, sealer, project);
    const secrets = all.filter(({ hosts }) => hosts.length > 0 || !(byAgent && project.agentsSealedOnly));

    const dataUrl = dataUrlOf(settings.publicUrl, projectId);
    const sandbox = { key, placeholder: placeholderFor(KEY, key.id) };
    const variables = { ...vars, BERTH_URL: dataUrl, [KEY]: sandbox.placeholder };
    const seals: Seal[] = [
      { name: KEY, placeholder: sandbox.placeholder, value: '', hosts: [], header: null, parameter: null },
    ];
    for (const { name, plain: value, hosts, header, parameter } of secrets) {
      if (value === undefined) {
        const detail = `The secret ${name} was stored under a master key that Berth no longer has. Set it again, or put that key in BERTH_OLD_MASTER_KEYS.`;
        throw new BerthError('startup_failed', detail);
      }
      const placeholder = placeholderFor(name, projectId);
      Object.assign(variables, { [name]: hosts.length > 0 ? placeholder : value });
      if (hosts.length > 0) seals.push({ name, placeholder, value, hosts, header, parameter });
    }

    const answerData: Environment['egress']['answerData'] = (request, parent, mayWait) => {
      const dataRequest = {
        projectId,
        sandbox,
        parent,
        method: request.method ?? '',
        path: new URL(request.url ?? '').href.slice(dataUrl.length),
        authorization: request.headers.authorization,
        session: request.headers[SESSION_HEADER]?.toString(),
        address: `sandbox ${key.id}`,
        body: request,
      };
      return answerThroughOutages(
        this.dependencies.data,
        dataRequest,
        settings.limits.request_bytes,
        mayWait,
      );
    };
    return {
      revision: project.revision,
      variables,
      secretNames: secrets.map(({ name }) => name),
      scrubber,
      egress: {
        allow: project.egressAllow,
        ca: project.egressCa,
        hosts: outboundHosts,
        seals,
        dataUrl,
        answerData,
      },
    };
  }
}
