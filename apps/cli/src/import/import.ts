import { resolve } from 'node:path';
import type { DeployedServer, ServerDetail } from '@berth/contracts';
import {
  describeKey,
  describeSource,
  type Input,
  type PlanItem,
  planImport,
  readProject,
  replacementFor,
  runDeploy,
} from '@berth/importer';
import { may } from '@berth/ui-shared/rights';
import { openProject } from '../account/open-project.ts';
import type { ProjectApi } from '../api/client.ts';
import { THIS_CLI } from '../connect/clients.ts';
import { EXIT } from '../errors.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { ask } from '../terminal/ask.ts';
import { confirmPlan } from '../terminal/confirm.ts';
import { complain, harmless, note, print, printJson, table } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { envFileReader, openConfig } from './source.ts';

interface ImportOptions extends ClientOptions, YesOption {
  dryRun?: boolean;
  perPerson?: boolean;
  only?: string[];
}

function describe(item: PlanItem): string[] {
  if (item.action === 'skip') {
    const remedy = item.missing.length > 0 ? ' Give each as an environment variable.' : '';
    return [`  - ${item.name}  skipped. ${item.reason}${remedy}`];
  }
  if (item.action === 'keep') return [`  = ${item.server.slug}  is hosted already, and stays as it is`];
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
async function planned(target: ProjectApi, file: string, options: ImportOptions) {
  const { entries, dialect } = await openConfig(file, options.only);
  const { id, tenant } = target.project;
  const project = await readProject(
    target,
    may(await target.send('GET /v1/me'), 'secrets:write', tenant.id, id),
  );
  const answers = new Map<string, string>();
  const lookup = ({ name, isOptional, isSecret }: Input) =>
    // A published server's optional DEBUG or PORT is not the one in this shell.
    answers.get(name) ??
    (isOptional && isSecret === false && !name.startsWith('INPUT_') ? undefined : process.env[name]);
  const plan = () =>
    planImport(entries, project, {
      berthUrl: target.url,
      perPerson: options.perPerson,
      lookup,
      readEnvFile: envFileReader(file),
    });

  const mayAsk = process.stdin.isTTY && !options.yes && !options.dryRun;
  for (const item of mayAsk ? plan() : [])
    for (const { name, description } of unanswered(item)) {
      const message = harmless(`${item.name} needs ${description ?? name} (or leave it empty)`);
      if (!answers.has(name)) answers.set(name, await ask('password', { message, mask: true }));
    }
  return { items: plan(), dialect };
}

const hosted = (name: string, status: string, server: DeployedServer | ServerDetail) => {
  const { slug, url, kind, version, tools, package: installed } = server;
  return { name, status, slug, url, kind, version, tools, package: installed };
};

export async function importFile(file: string, options: ImportOptions): Promise<void> {
  const target = await openProject(options);
  const { items, dialect } = await planned(target, file, options);
  const { project } = target;
  const plan = [`Plan for ${project.tenant.slug}/${project.slug}`, ...items.flatMap(describe), ''];
  if (options.dryRun && !options.json) return print(harmless(plan.join('\n').trimEnd()));
  note(...plan);
  const count = items.filter(({ action }) => action === 'deploy').length;
  if (count > 0 && !options.dryRun)
    await confirmPlan(`Host ${count === 1 ? 'this server' : `these ${count} servers`}?`, options);

  const data = [];
  const skipped: { name: string; code: string; reason: string }[] = [];
  for (const item of items) {
    const { name } = item;
    if (item.action === 'keep') data.push(hosted(name, 'unchanged', item.server));
    else if (item.action === 'skip')
      skipped.push({
        name,
        code: item.missing.length > 0 ? 'needs_value' : 'cannot_host',
        reason: item.reason,
      });
    else {
      const { request, keys, notes } = item;
      const named = {
        secrets: keys.flatMap((key) => ('secret' in key ? key.secret : [])),
        connections: keys.flatMap((key) => ('connection' in key ? key.connection : [])),
        notes,
      };
      if (options.dryRun) {
        data.push({
          name,
          status: 'planned',
          slug: request.slug,
          kind: request.remote ? 'remote' : 'package',
          source: describeSource(request),
          ...named,
        });
        continue;
      }
      const outcome = await step(`Deploying ${request.slug}`, (update) =>
        runDeploy(target, project, item, update),
      );
      if ('server' in outcome) data.push({ ...hosted(name, 'deployed', outcome.server), ...named });
      else {
        complain(`${name}: ${outcome.reason}`);
        skipped.push({ name, ...outcome });
        process.exitCode = EXIT.failed;
      }
    }
  }

  const live = data.flatMap((each) => ('url' in each ? each : []));
  const url = live[0]?.url.replace(/(\/[^/]+){2}$/, '');
  const replacement =
    url && replacementFor(dialect, { name: project.tenant.slug, url, path: resolve(file), berth: THIS_CLI });
  if (options.json) return printJson({ data, skipped, replacement });
  if (!replacement) {
    process.exitCode = EXIT.failed;
    return note('No server of this file is hosted.');
  }
  const kept =
    skipped.length > 0 ? ` Keep ${[...new Set(skipped.map(({ name }) => name))].join(', ')} beside it.` : '';
  note(
    ...(count > 0 ? [''] : []),
    table(
      live.map(({ slug, tools, url: own }) => [
        slug,
        `${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}`,
        own,
      ]),
      '  ',
    ),
    `\nThe file is unchanged. This one entry replaces those servers, for you and your colleagues.${kept}\n`,
  );
  print(replacement);
}
