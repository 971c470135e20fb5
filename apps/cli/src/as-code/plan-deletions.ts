import { holdersOf } from '../connections/connections.ts';
import { type Kind, type Plan, subjectOf } from './plan.ts';

const ROUTES = {
  server: 'DELETE /v1/projects/:pid/servers/:slug',
  function: 'DELETE /v1/projects/:pid/functions/:slug',
  connection: 'DELETE /v1/projects/:pid/connections/:name',
  secret: 'DELETE /v1/projects/:pid/secrets/:name',
} as const;

/** What the project has and the file does not, each before what it may depend on. */
function extras({ live, file }: Plan): { kind: Exclude<Kind, 'policy'>; name: string; loss?: string }[] {
  const servers = [...live.servers.values()].sort((a, b) => Number(!a.members) - Number(!b.members));
  const all = [
    ...servers.map(({ slug, runtime }) => ({
      kind: 'server' as const,
      name: slug,
      loss: runtime === 'process' ? "Its callers' files go with it." : undefined,
    })),
    ...[...live.functions.keys()].map((name) => ({ kind: 'function' as const, name })),
    ...[...live.connections.values()].map((connection) => ({
      kind: 'connection' as const,
      name: connection.name,
      loss: holdersOf(connection) > 0 ? "Everyone's credentials go with it." : undefined,
    })),
    ...[...live.secrets.values()]
      .filter(({ source }) => source === 'project')
      .map(({ name }) => ({ kind: 'secret' as const, name })),
  ];
  return all.filter(({ kind, name }) => {
    const section = file[`${kind}s`];
    return section && !Object.hasOwn(section, name);
  });
}

export function planDeletions(plan: Plan): void {
  const found = extras(plan);
  if (!plan.options.prune) {
    const names = found.map(subjectOf).filter((subject) => !plan.named.has(subject));
    if (names.length > 0)
      plan.warnings.push(`Not in the file, and kept without --prune: ${names.join(', ')}.`);
    return;
  }
  // Until every other change is made, what is live may still use these.
  const needs = plan.steps.map(({ change }) => subjectOf(change));
  for (const { kind, name, loss } of found) {
    const subject = subjectOf({ kind, name });
    if (plan.named.has(subject))
      plan.warnings.push(`The ${subject} is not in the file, and is kept because something there names it.`);
    else
      plan.add(
        { action: 'delete', kind, name, warnings: loss ? [loss] : [] },
        () => plan.api.send(ROUTES[kind], { slug: name, name }),
        needs,
      );
  }
}
