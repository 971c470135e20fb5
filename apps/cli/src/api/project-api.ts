import type {
  CreatedToken,
  CreateToken,
  DeployedServer,
  DeployServer,
  ExposedServer,
  InspectUpload,
  Page,
  Project,
  Server,
  ServerDetail,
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

  rollback(slug: string, version: number | undefined): Promise<Server> {
    return this.api.send('POST', `${this.#path}/servers/${segment(slug)}/rollback`, { version });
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
}
