import type { Me } from '@berth/contracts';
import type { JsonOption } from '../options.ts';
import { print, printJson, table } from '../terminal/output.ts';
import { fullName } from './choose-project.ts';
import { AccessibleProjects } from './accessible-projects.ts';

function identityOf({ kind, name, person, scopes, server }: Me): string[][] {
  if (person)
    return [['Person', `${person.name} <${person.email}>${person.operator ? ', an operator' : ''}`]];
  if (kind === 'operator') return [['Token', "the operator's"]];
  return [
    ['Token', name],
    ['Scopes', scopes.join(' ') + (server ? `, only for ${server}` : '')],
  ];
}

export async function whoami({ json }: JsonOption): Promise<void> {
  const accessible = await AccessibleProjects.load();
  const { url } = accessible.api;
  const me = await accessible.api.send('GET /v1/me');
  const project = accessible.currentProject();
  if (json) return printJson({ url, ...me, project: project ?? null });
  print(
    table([
      ['Platform', url],
      ...identityOf(me),
      ...me.memberships.map(({ tenant, role, suspended }) => [
        'Role',
        `${role} in ${tenant.slug}${suspended ? ', which is suspended' : ''}`,
      ]),
      ['Project', project ? fullName(project) : 'none chosen'],
    ]),
  );
}
