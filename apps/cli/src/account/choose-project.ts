import type { Project } from '@berth/contracts';
import { CliError } from '../errors.ts';

const MOST_LISTED = 10;

export const fullName = ({ tenant, slug }: Project) => `${tenant.slug}/${slug}`;

function candidates(projects: Project[], wanted: string | undefined): Project[] {
  if (wanted !== undefined) {
    const byId = projects.filter(({ id }) => id === wanted);
    return byId.length > 0 ? byId : projects.filter((it) => it.slug === wanted || fullName(it) === wanted);
  }
  const main = projects.filter(({ slug }) => slug === 'main');
  return main.length > 0 && new Set(projects.map(({ tenant }) => tenant.id)).size === 1 ? main : projects;
}

export function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(', ') + more;
}

export const noTenant = () =>
  new CliError(
    'You are in no tenant. Ask an owner for an invitation; an operator can run `berth tenants create`.',
    'not_found',
  );

/**
 * With nothing asked for: the only project, or the `main` of the only tenant. A slug that several tenants
 * have means the one in `homeTenantId`.
 */
export function chooseProject(
  projects: Project[],
  wanted: string | undefined,
  homeTenantId?: string,
): Project {
  if (projects.length === 0) throw noTenant();
  const matches = candidates(projects, wanted);
  const [project] = matches;
  if (!project) {
    throw new CliError(
      `There is no project "${wanted}". The token reaches ${listed(projects.map(fullName))}.`,
      'not_found',
    );
  }
  if (matches.length === 1) return project;
  const atHome = wanted && matches.find(({ tenant }) => tenant.id === homeTenantId);
  if (atHome) return atHome;
  throw new CliError(
    `Say which project, with --project, BERTH_PROJECT or \`berth projects use\`: ${listed(matches.map(fullName))}.`,
  );
}
