import type { DeployedServer } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { type DeployRequest, type ProjectApi, unlessMissing } from '../api/client.ts';
import type { ClientOptions } from '../options.ts';
import { readEnvFile } from '../project/env-file.ts';
import { note, print, printJson, table, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { shownPath } from '../text-file.ts';
import { describeReport } from './describe-report.ts';
import { type OpenApiOptions, releaseOfDocument } from './openapi.ts';
import { refuseOtherFiles } from './other-files.ts';
import { type PackageOptions, packageRelease } from './packages.ts';
import { openSource } from './project-release.ts';
import { type Release, sendRelease, slugsOf } from './release.ts';
import { type RemoteOptions, remoteRelease } from './remote.ts';
import type { ServerOptions } from './settings.ts';
import { releaseWithoutCode, type SourceOptions } from './without-code.ts';

export type DeployOptions = ServerOptions &
  SourceOptions &
  RemoteOptions &
  PackageOptions &
  OpenApiOptions &
  ClientOptions & { dryRun?: boolean; strict?: boolean };

function namesInEnvFile(root: string): string[] {
  try {
    return Object.keys(readEnvFile(root).vars);
  } catch {
    // It is read only for a reminder, so it cannot fail a deploy.
    return [];
  }
}

async function remindOfEnvFile(api: ProjectApi, root: string, { request }: Release): Promise<void> {
  const unset = namesInEnvFile(root).filter((name) => request.vars?.[name] === undefined);
  if (unset.length === 0) return;
  const secrets = (await api.list('GET /v1/projects/:pid/secrets')).filter(
    ({ available }) => available !== false,
  );
  const left = unset.filter((name) => !secrets.some((secret) => secret.name === name));
  if (left.length === 0) return;
  note(
    `.env stays on this machine. If the server needs ${left.join(', ')}, use \`berth secrets set <NAME>\`, or --var for a plain setting.`,
  );
}

async function fromPath(api: ProjectApi, path: string, options: ServerOptions): Promise<Release> {
  const source = openSource(path, options);
  const release = await step(`Reading ${shownPath(source.root)}`, source.release);
  await remindOfEnvFile(api, source.root, release);
  if (release.choice?.reason)
    note(`It will run as a process, because ${release.choice.reason}. --runtime isolate overrides that.`);
  return release;
}

/** A deploy states a version's vars and access anew, which surprises someone who gave a flag only last time. */
async function changesFromLive(
  api: ProjectApi,
  { slug, vars = {}, auth, env, package: source }: DeployRequest,
): Promise<string[]> {
  const live = await api.send('GET /v1/projects/:pid/servers/:slug', { slug }).catch(unlessMissing);
  const lost = live?.var_names.filter((name) => vars[name] === undefined) ?? [];
  const unnamed = env || source ? Object.keys(live?.settings.env ?? {}).filter((name) => !env?.[name]) : [];
  return [
    ...(unnamed.length > 0
      ? [
          `The last version got the secret ${unnamed.join(', ')}; this one does not. Use --secret or --connection.`,
        ]
      : []),
    ...(lost.length > 0
      ? [`The last version had ${lost.join(', ')}; this one does not. Use --var or berth.json.`]
      : []),
    ...(live?.auth === 'none' && !auth
      ? ['The last version was public; this one needs a token. Use --public.']
      : []),
  ];
}

function describe(server: DeployedServer): string {
  const { slug, version, url, tools, auth, dry_run, report, package: installed, runtime, state } = server;
  const files =
    state === 'shared'
      ? 'one for all callers, who share its files'
      : 'one for each caller, with their own files';
  const rows = [
    ['URL', url],
    ...(installed ? [['Package', `${installed.name} ${installed.version}`]] : []),
    ...(runtime === 'process' ? [['Process', files]] : []),
    ['Tools', tools.join(', ') || 'none'],
    ['Access', auth === 'none' ? 'public' : 'needs a token'],
  ];
  return `${dry_run ? 'Would deploy' : 'Deployed'} ${slug}, version ${version}\n${table(rows, '  ')}\n\n${describeReport(report)}\n`;
}

function nextSteps({ slug, tools }: DeployedServer): string {
  const rows = [
    ['Connect a client', `berth connect <claude-code|claude-desktop|cursor|vscode|windsurf> ${slug}`],
    ['See what it offers', `berth list ${slug}`],
    ...(tools.length > 0 ? [['Call a tool', `berth call ${slug} <tool> [name=value...]`]] : []),
    ['Watch its calls', `berth tail ${slug}`],
  ];
  return table(rows);
}

export async function deploy(path: string, options: DeployOptions): Promise<void> {
  refuseOtherFiles(path);
  const api = await openProject(options);
  const release =
    remoteRelease(path, options) ??
    (await packageRelease(path, options)) ??
    releaseWithoutCode(path, options) ??
    releaseOfDocument(path, options) ??
    (await fromPath(api, path, options));
  release.warnings.forEach(warn);
  const slugs = release.slug
    ? [release.slug]
    : await step('Finding its servers', () => slugsOf(api, release));

  const { dryRun: dry_run, strict } = options;
  // So that one that breaks its callers keeps the others back too.
  for (const slug of strict && !dry_run ? slugs.slice(1) : [])
    await step(`Checking ${slug}`, () =>
      api.send('POST /v1/projects/:pid/servers', {
        body: { ...release.request, slug, strict, dry_run: true },
      }),
    );

  const data: DeployedServer[] = [];
  for (const slug of slugs) {
    const changes = await changesFromLive(api, { ...release.request, slug });
    const server = await step(`${dry_run ? 'Checking' : 'Deploying'} ${slug}`, (update) =>
      sendRelease(api, release, { slug, strict, dry_run }, update),
    ).catch((error: unknown) => {
      if (data.length > 0 && !dry_run)
        note(`Already live: ${data.map((it) => `${it.slug} (version ${it.version})`).join(', ')}.`);
      throw error;
    });
    const own = [...server.warnings, ...changes].filter((warning) => !release.warnings.includes(warning));
    for (const warning of own)
      if (options.json || !server.report.clients.includes(warning)) warn(`${slug}: ${warning}`);
    data.push({ ...server, warnings: [...release.warnings, ...own] });
    if (!options.json) print(describe(server));
  }
  if (options.json) printJson({ data });
  else if (data[0] && !dry_run) print(nextSteps(data[0]));
}
