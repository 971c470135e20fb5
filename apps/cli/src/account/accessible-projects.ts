import type { Project } from '@berth/contracts';
import { Api } from '../api/client.ts';
import { CliError } from '../errors.ts';
import { chooseProject, listed, noTenant } from './choose-project.ts';
import { credentials, fromEnvironment } from './credentials.ts';
import { readLogin } from './saved-login.ts';

export function openApi(): Api {
  const { url, token } = credentials(process.env, readLogin);
  return new Api(url, token);
}

/** The projects that the caller reaches, and which of them a command means. */
export class AccessibleProjects {
  readonly #inEnvironment = fromEnvironment(process.env).project;
  /** Of the saved login, if that is the one in use. */
  readonly savedId = credentials({ ...process.env, BERTH_PROJECT: undefined }, readLogin).project;

  private constructor(
    readonly api: Api,
    readonly projects: Project[],
  ) {}

  static async load(): Promise<AccessibleProjects> {
    const api = openApi();
    return new AccessibleProjects(api, await api.list('GET /v1/projects'));
  }

  project(wanted = this.#inEnvironment): Project {
    const saved = this.projects.find(({ id }) => id === this.savedId);
    if (wanted !== undefined || this.savedId === undefined || this.projects.length === 0)
      return chooseProject(this.projects, wanted, saved?.tenant.id);
    if (saved) return saved;
    // Falling back on another could deploy to the wrong place.
    throw new CliError(
      'The project of your login is gone, or closed to you. Choose another with `berth projects use`.',
      'not_found',
    );
  }

  /** Undefined where it is open which is meant. */
  currentProject(): Project | undefined {
    try {
      return this.project();
    } catch (error) {
      if (error instanceof CliError) return undefined;
      throw error;
    }
  }

  /** A tenant always has a project, so the projects name every tenant. */
  tenant(wanted?: string): Project['tenant'] {
    if (wanted === undefined && (this.#inEnvironment ?? this.savedId)) return this.project().tenant;
    const tenants = [...new Map(this.projects.map(({ tenant }) => [tenant.id, tenant])).values()];
    const names = listed(tenants.map(({ slug }) => slug));
    if (!tenants[0]) throw noTenant();
    if (wanted === undefined) {
      if (tenants.length > 1) throw new CliError(`Say which tenant, with --tenant: ${names}.`);
      return tenants[0];
    }
    const tenant = tenants.find(({ id }) => id === wanted) ?? tenants.find(({ slug }) => slug === wanted);
    if (!tenant)
      throw new CliError(`There is no tenant "${wanted}". The token reaches ${names}.`, 'not_found');
    return tenant;
  }
}
