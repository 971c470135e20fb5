import { resolve } from 'node:path';
import type { DeployedServer, ServerDetail } from '@berth/contracts';
import { type PlanItem, replacementFor, runDeploy } from '@berth/importer';
import { openProject } from '../account/open-project.ts';
import type { ProjectApi } from '../api/client.ts';
import { THIS_CLI } from '../connect/clients.ts';
import { EXIT } from '../errors.ts';
import { confirmPlan } from '../terminal/confirm.ts';
import { note, print, printError, printJson, sanitize, table, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { describeItem, type ImportOptions, planFile } from './plan.ts';

interface Imported extends Partial<
  Pick<DeployedServer, 'url' | 'version' | 'tools' | 'package' | 'warnings'>
> {
  name: string;
  status: 'planned' | 'deployed' | 'unchanged';
  slug: string;
  kind: string;
  secrets?: string[];
  connections?: string[];
}

interface Skipped {
  name: string;
  code: string;
  reason: string;
}

function summaryOf(server: DeployedServer | ServerDetail) {
  const { slug, url, kind, version, tools } = server;
  return { slug, url, kind, version, tools, package: server.package };
}

async function carryOut(api: ProjectApi, item: PlanItem, isDryRun: boolean): Promise<Imported | Skipped> {
  const { name } = item;
  if (item.action === 'keep') return { name, status: 'unchanged', ...summaryOf(item.server) };
  if (item.action === 'skip')
    return { name, code: item.missing.length > 0 ? 'needs_value' : 'cannot_host', reason: item.reason };

  const { request, keys, notes } = item;
  const planned: Imported = {
    name,
    status: 'planned',
    slug: request.slug,
    kind: request.remote ? 'remote' : 'package',
    secrets: keys.flatMap((key) => ('secret' in key ? key.secret : [])),
    connections: keys.flatMap((key) => ('connection' in key ? key.connection : [])),
    warnings: notes,
  };
  if (isDryRun) return planned;
  const outcome = await step(`Deploying ${request.slug}`, (update) =>
    runDeploy(api, api.project, item, update),
  );
  if ('reason' in outcome) {
    printError(`${name}: ${outcome.reason}`);
    process.exitCode = EXIT.failed;
    return { name, ...outcome };
  }
  const { server } = outcome;
  for (const warning of server.warnings) warn(`${server.slug}: ${warning}`);
  return { ...planned, status: 'deployed', ...summaryOf(server), warnings: [...notes, ...server.warnings] };
}

function summarise(data: Imported[], skipped: Skipped[]): string {
  const rows = data.map(({ slug, tools = [], url = '' }) => [
    slug,
    `${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}`,
    url,
  ]);
  const names = [...new Set(skipped.map(({ name }) => name))].join(', ');
  return `Hosted\n${table(rows, '  ')}\n\nThe file is unchanged. This one entry replaces those servers.${names && ` Keep ${names} beside it.`}\n`;
}

/** The entry that replaces them has only those that are on. */
async function warnOfThoseOff(api: ProjectApi, data: Imported[]): Promise<void> {
  const { tenant, slug: project } = api.project;
  const { servers } = await api.send('GET /v1/me/catalogue/:tenant', { tenant: tenant.slug });
  for (const { slug, url, on, listed } of servers) {
    if (on || !data.some((taken) => taken.url === url)) continue;
    const remedy = `berth ${listed ? 'catalogue on' : 'listing add'} ${project}/${slug}`;
    warn(`${slug} is ${listed ? 'off for you' : 'not listed'}, so that entry lacks it. Run: ${remedy}`);
  }
}

export async function importFile(file: string, options: ImportOptions): Promise<void> {
  const api = await openProject(options);
  const { tenant, slug } = api.project;
  const { dryRun = false, json } = options;
  const { items, dialect } = await planFile(api, file, options);
  const plan = [`Plan for ${tenant.slug}/${slug}`, ...items.flatMap(describeItem)].join('\n');
  if (dryRun && !json) return print(sanitize(plan));
  note(plan, '');
  const count = items.filter(({ action }) => action === 'deploy').length;
  if (count > 0 && !dryRun)
    await confirmPlan(`Host ${count === 1 ? 'this server' : `these ${count} servers`}?`, options);

  const [data, skipped]: [Imported[], Skipped[]] = [[], []];
  for (const item of items) {
    const result = await carryOut(api, item, dryRun);
    if ('reason' in result) skipped.push(result);
    else data.push(result);
  }
  const serverUrl = data.find(({ url }) => url)?.url;
  const replacement =
    serverUrl && replacementFor(dialect, { serverUrl, path: resolve(file), berth: THIS_CLI });
  if (json) return printJson({ data, skipped, replacement });
  if (!replacement) return note('No server of this file is hosted.');
  note(...(count > 0 ? [''] : []), summarise(data, skipped));
  print(replacement);
  await warnOfThoseOff(api, data);
}
