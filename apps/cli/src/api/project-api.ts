import type {
  ChangeProject,
  CreatedToken,
  CreateToken,
  DeployedFunction,
  DeployedServer,
  DeployFunction,
  DeployServer,
  ExposedServer,
  HeldSecret,
  HostedFunction,
  InspectUpload,
  Page,
  Project,
  RemoteStatus,
  Secret,
  Rollback,
  Server,
  ServerDetail,
  SetSharedSecret,
  Sql,
  SqlResult,
  Token,
  Trace,
  TraceDetail,
  Version,
} from '@berth/contracts';
import type { z } from 'zod';
import { type Api, segment, withQuery } from './client.ts';

export type DeployRequest = z.input<typeof DeployServer>;

/** The management API of one project. */
export class ProjectApi {
  readonly #path: string;

  constructor(
    readonly api: Api,
    readonly project: Project,
  ) {
    this.#path = `/v1/projects/${project.id}`;
  }

  /** On the API's own address, which is known to be reachable and to deserve the token. */
  endpointOf(slug: string): URL {
    return new URL(`${this.api.url}/mcp/${this.project.tenant.slug}/${this.project.slug}/${segment(slug)}`);
  }

  change(changes: ChangeProject): Promise<Project> {
    return this.api.send('PATCH', this.#path, changes);
  }

  async exposedBy(upload: InspectUpload): Promise<ExposedServer[]> {
    return (await this.api.send<Page<ExposedServer>>('POST', `${this.#path}/uploads/inspect`, upload)).data;
  }

  deploy(request: DeployRequest): Promise<DeployedServer> {
    return this.api.send('POST', `${this.#path}/servers`, request);
  }

  servers(): Promise<Server[]> {
    return this.api.list(`${this.#path}/servers`);
  }

  server(slug: string): Promise<ServerDetail> {
    return this.api.get(`${this.#path}/servers/${segment(slug)}`);
  }

  deleteServer(slug: string): Promise<void> {
    return this.api.send('DELETE', `${this.#path}/servers/${segment(slug)}`);
  }

  versions(slug: string): Promise<Version[]> {
    return this.api.list(`${this.#path}/servers/${segment(slug)}/versions`);
  }

  deleteVersion(slug: string, version: number): Promise<void> {
    return this.api.send('DELETE', `${this.#path}/servers/${segment(slug)}/versions/${version}`);
  }

  rollback(slug: string, request: Rollback): Promise<Server> {
    return this.api.send('POST', `${this.#path}/servers/${segment(slug)}/rollback`, request);
  }

  checkRemote(slug: string): Promise<RemoteStatus> {
    return this.api.send('POST', `${this.#path}/servers/${segment(slug)}/remote/check`);
  }

  approveRemote(slug: string, digest: string): Promise<Server> {
    return this.api.send('POST', `${this.#path}/servers/${segment(slug)}/remote/approve`, { digest });
  }

  functions(): Promise<HostedFunction[]> {
    return this.api.list(`${this.#path}/functions`);
  }

  function(slug: string): Promise<HostedFunction> {
    return this.api.get(`${this.#path}/functions/${segment(slug)}`);
  }

  deployFunction(request: z.input<typeof DeployFunction>): Promise<DeployedFunction> {
    return this.api.send('POST', `${this.#path}/functions`, request);
  }

  deleteFunction(slug: string): Promise<void> {
    return this.api.send('DELETE', `${this.#path}/functions/${segment(slug)}`);
  }

  rotateFunctionKey(slug: string): Promise<HostedFunction> {
    return this.api.send('POST', `${this.#path}/functions/${segment(slug)}/rotate-secret`);
  }

  heldSecrets(slug: string): Promise<HeldSecret[]> {
    return this.api.list(`${this.#path}/functions/${segment(slug)}/secrets`);
  }

  /** The project's list has the shared ones too. */
  secrets(shared = false): Promise<Secret[]> {
    return this.api.list(this.#secretsPath(shared));
  }

  setSecret(name: string, secret: SetSharedSecret, shared = false): Promise<Secret> {
    return this.api.send('PUT', `${this.#secretsPath(shared)}/${segment(name)}`, secret);
  }

  deleteSecret(name: string, shared = false): Promise<void> {
    return this.api.send('DELETE', `${this.#secretsPath(shared)}/${segment(name)}`);
  }

  sql(statement: Sql): Promise<SqlResult> {
    return this.api.send('POST', `${this.#path}/sql`, statement);
  }

  tokens(): Promise<Token[]> {
    return this.api.list(`${this.#path}/tokens`);
  }

  createToken(request: CreateToken): Promise<CreatedToken> {
    return this.api.send('POST', `${this.#path}/tokens`, request);
  }

  revokeToken(id: string): Promise<void> {
    return this.api.send('DELETE', `${this.#path}/tokens/${segment(id)}`);
  }

  traces(query: Record<string, string | undefined>): Promise<Page<Trace>> {
    return this.api.get(withQuery(`${this.#path}/traces`, query));
  }

  trace(id: string): Promise<TraceDetail> {
    return this.api.get(`${this.#path}/traces/${segment(id)}`);
  }

  #secretsPath(shared: boolean): string {
    return `${shared ? `/v1/tenants/${this.project.tenant.id}` : this.#path}/secrets`;
  }
}
