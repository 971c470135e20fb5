import {
  describeKey,
  describeSource,
  type Input,
  type PlanItem,
  planImport,
  readProject,
} from '@berth/importer';
import { may } from '@berth/ui-shared/rights';
import type { ProjectApi } from '../api/client.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { ask } from '../terminal/ask.ts';
import { sanitize } from '../terminal/output.ts';
import { envFileReader, openConfig } from './source.ts';

export interface ImportOptions extends ClientOptions, YesOption {
  dryRun?: boolean;
  perPerson?: boolean;
  only?: string[];
}

export function describeItem(item: PlanItem): string[] {
  if (item.action === 'skip') {
    const remedy = item.missing.length > 0 ? ' Give each as an environment variable.' : '';
    return [`  - ${item.name}  skipped. ${item.reason}${remedy}`];
  }
  if (item.action === 'keep')
    return [`  = ${item.server.slug}  is hosted already, and keeps its own settings and keys`];
  const { name, request, keys, notes } = item;
  const vars = Object.keys(request.vars ?? {});
  return [
    `  + ${request.slug}  ${describeSource(request)}${name === request.slug ? '' : `, from "${name}"`}`,
    ...[...(vars.length > 0 ? [`Vars: ${vars.join(', ')}`] : []), ...keys.map(describeKey), ...notes].map(
      (line) => `      ${line}`,
    ),
  ];
}

/** A deploy lists the tools with the importer's own key, so a connection wants one too. */
function unanswered(item: PlanItem): Input[] {
  if (item.action !== 'deploy') return item.action === 'skip' ? item.missing : [];
  return item.inputs.filter(({ name }) =>
    item.keys.some(
      (key) => 'connection' in key && key.isNew && key.from === name && key.ownValue === undefined,
    ),
  );
}

/** Asks for what the environment lacks, and plans again with the answers. */
export async function planFile(api: ProjectApi, file: string, options: ImportOptions) {
  const { entries, dialect } = await openConfig(file, options.only);
  const { id, tenant } = api.project;
  const project = await readProject(api, may(await api.send('GET /v1/me'), 'secrets:write', tenant.id, id));
  const answers = new Map<string, string>();
  const lookup = ({ name, isOptional, isSecret }: Input) =>
    // A published server's optional DEBUG or PORT is not the one in this shell.
    answers.get(name) ??
    (isOptional && isSecret === false && !name.startsWith('INPUT_') ? undefined : process.env[name]);
  const plan = () =>
    planImport(entries, project, {
      berthUrl: api.url,
      perPerson: options.perPerson,
      lookup,
      readEnvFile: envFileReader(file),
    });

  const mayAsk = process.stdin.isTTY && !options.yes && !options.dryRun;
  for (const item of mayAsk ? plan() : [])
    for (const { name, description } of unanswered(item)) {
      const message = sanitize(`${item.name} needs ${description ?? name} (or leave it empty)`);
      if (!answers.has(name)) answers.set(name, await ask('password', { message, mask: true }));
    }
  return { items: plan(), dialect };
}
