import {
  type Access,
  BerthError,
  connectionVariable,
  dataUrlOf,
  pathUnderHome,
  Recording,
  type SandboxKey,
  SESSION_HEADER,
} from '@berth/contracts';
import { openSecrets } from '@berth/db';
import {
  type BuildContext,
  type Environment,
  placeholderFor,
  type Seal,
  type TablesAccess,
} from '@berth/sandbox';
import { PERSONAL } from '@berth/scrubber';
import type { WorkerDependencies } from '../dependencies.ts';
import { answerWithRetries } from './data-requests.ts';
import { OfferedSecrets } from './offered-secrets.ts';
import { ReachedHosts } from './reached-hosts.ts';

const KEY = 'BERTH_SECRET_KEY';

const placeholderOfConnection = (name: string, projectId: string) =>
  placeholderFor(name, `${projectId} connection`);

/** The settings of a deploy that shape its sandbox's environment. */
export interface Deployment extends Access {
  projectId: string;
  vars: Record<string, string>;
  byAgent: boolean;
  /** If absent, the hosts it reaches are not recorded. */
  serverId?: string;
  key: SandboxKey;
}

/**
 * Puts together what a sandbox gets: vars, secrets, egress rules, and access to its project's tables. The
 * worker answers `BERTH_URL` itself, with the gateway's code, so SQL works whatever the public URL is, and
 * while gateways drain.
 */
export class Environments {
  readonly #reached: ReachedHosts;

  constructor(private readonly dependencies: WorkerDependencies) {
    this.#reached = new ReachedHosts(dependencies);
  }

  async load(deployment: Deployment): Promise<Environment> {
    const { projectId, serverId, vars, env, config_files = {}, outbound_hosts, key } = deployment;
    const { project, secrets, scrubber: ofProject } = await this.#open(deployment);
    const seals = new Map(
      (await this.#connectionSeals(deployment)).map((seal) => [connectionVariable(seal.name), seal]),
    );
    const isPersonal = seals.size > 0 && !Recording.parse(project.recording).capture_connected;
    const scrubber = isPersonal ? ofProject.and([], PERSONAL) : ofProject;
    const given = new Set<string>();
    const valueOf = (name: string) => {
      const { plain: value, hosts, header, parameter } = secrets.get(name);
      given.add(name);
      if (hosts.length === 0) return value;
      const placeholder = placeholderFor(name, projectId);
      seals.set(name, { name, placeholder, value, hosts, header, parameter });
      return placeholder;
    };
    const shown = (source: { secret: string } | { connection: string }) =>
      'secret' in source ? valueOf(source.secret) : placeholderOfConnection(source.connection, projectId);

    // A package is someone else's code, so it gets only the secrets in `env`.
    const isOwnCode = deployment.package === undefined;
    const named =
      env ?? (isOwnCode ? Object.fromEntries(secrets.names.map((secret) => [secret, { secret }])) : {});
    const variables = { ...vars };
    if (!env && isOwnCode) for (const [name, { placeholder }] of seals) variables[name] = placeholder;
    for (const [name, source] of Object.entries(named)) variables[name] = shown(source);
    const files = Object.entries(config_files).map(([path, content]) => [
      pathUnderHome(path),
      typeof content === 'string' ? content : shown(content),
    ]);
    const placeholder = placeholderFor(KEY, key.id);
    const tables = isOwnCode ? this.#tablesAccess(projectId, { key, placeholder }) : undefined;
    if (tables) {
      Object.assign(variables, { BERTH_URL: tables.url, [KEY]: placeholder });
      seals.set(KEY, { name: KEY, placeholder, value: '', hosts: [], header: null, parameter: null });
    }
    return {
      revision: project.revision,
      variables,
      files: Object.fromEntries(files) as Record<string, string>,
      secretNames: [...given],
      callerIssuer: deployment.send_identity
        ? `${this.dependencies.settings.publicUrl}/mcp/${project.tenant.slug}/${project.slug}/${key.slug}`
        : undefined,
      scrubber,
      egress: {
        allow: project.egressAllow,
        ca: project.egressCa,
        hosts: outbound_hosts,
        seals: [...seals.values()],
        tables,
        onReached: serverId === undefined ? undefined : (url) => this.#reached.note(serverId, url, scrubber),
      },
    };
  }

  /** What the worker itself needs to pull an image. A sealed secret goes only to the hosts that it is sealed to. */
  async forRegistry(deployment: Deployment): Promise<Pick<BuildContext, 'grant' | 'credentials'>> {
    const { project, secrets } = await this.#open(deployment);
    const name = deployment.package?.credentials?.secret;
    const secret = name === undefined ? undefined : secrets.get(name);
    return {
      grant: { allow: project.egressAllow, ca: project.egressCa },
      credentials: secret && {
        value: secret.plain.trim(),
        hosts: secret.hosts.length > 0 ? secret.hosts : undefined,
      },
    };
  }

  async #connectionSeals({ projectId, connections: names = [] }: Deployment): Promise<Seal[]> {
    if (names.length === 0) return [];
    const rows = await this.dependencies.database.prisma.connection.findMany({
      where: { projectId, name: { in: names } },
    });
    return names.map((name) => {
      const row = rows.find((each) => each.name === name);
      if (!row)
        throw new BerthError(
          'startup_failed',
          `The server needs the connection "${name}", which this project does not have. A person can define it: berth connections set ${name}`,
        );
      const { hosts, header, parameter } = row;
      return {
        name,
        placeholder: placeholderOfConnection(name, projectId),
        value: '',
        hosts,
        header,
        parameter,
        isConnection: true,
      };
    });
  }

  async #open({ projectId, byAgent }: Deployment) {
    const { database, sealer } = this.dependencies;
    // The revision is read first, so that it is never newer than the secrets.
    const project = await database.prisma.project.findUnique({
      where: { id: projectId },
      include: { tenant: { select: { slug: true } } },
    });
    if (!project) throw new BerthError('not_found', 'The project has been deleted.');
    const { secrets, scrubber } = await openSecrets(database.prisma, sealer, project);
    return {
      project,
      secrets: new OfferedSecrets(secrets, byAgent && project.agentsSealedOnly),
      scrubber,
    };
  }

  #tablesAccess(projectId: string, sandbox: { key: SandboxKey; placeholder: string }): TablesAccess {
    const { data, settings } = this.dependencies;
    const url = dataUrlOf(settings.publicUrl, projectId);
    return {
      url,
      answer(request, parent, mayWait) {
        const dataRequest = {
          projectId,
          sandbox,
          parent,
          method: request.method ?? '',
          path: new URL(request.url ?? '').href.slice(url.length),
          authorization: request.headers.authorization,
          session: request.headers[SESSION_HEADER]?.toString(),
          address: `sandbox ${sandbox.key.id}`,
          body: request,
        };
        return answerWithRetries(data, dataRequest, settings.limits.request_bytes, mayWait);
      },
    };
  }
}
