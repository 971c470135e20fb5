import { BerthError, membersOf, type Policy, type ServerSettings } from '@berth/contracts';
import { connectionsOf, secretsOf } from '@berth/server-model';
import { type Release, sendRelease } from '../deploy/release.ts';
import { CliError } from '../errors.ts';
import { step } from '../terminal/steps.ts';
import { definitionsOf } from './definitions.ts';
import { differences, isEmpty } from './differences.ts';
import type { LiveServer } from './live-project.ts';
import { Names } from './names.ts';
import type { Change, Plan, Subject } from './plan.ts';
import { commandToSet } from './plan-keys.ts';
import type { FileServer } from './project-file.ts';
import { serverDifferences, settingsOf } from './server-differences.ts';
import { releaseOf, type ServerRelease } from './server-release.ts';
import { statedPolicy } from './stated.ts';

/** Refuses the plan if the project has no such thing, and is to get none. */
function required(plan: Plan, by: Subject, subjects: Subject[]): Subject[] {
  const { live, file } = plan;
  for (const subject of subjects) {
    plan.named.add(subject);
    const [kind = '', name = ''] = subject.split(' ');
    const section = `${kind}s` as 'secrets' | 'connections' | 'functions' | 'servers';
    if (live[section].has(name)) continue;
    if (kind === 'secret')
      plan.refuse(by, `The secret ${name} is not set. Run: ${commandToSet(plan, name)}`, 'not_found');
    else if (!Object.hasOwn(file[section] ?? {}, name))
      plan.refuse(by, `It names the ${subject}, which is in neither the file nor the project.`, 'not_found');
  }
  return subjects;
}

const subjectsIn = (settings: ServerSettings): Subject[] => [
  ...secretsOf(settings).map((name) => `secret ${name}` as const),
  ...connectionsOf(settings).map((name) => `connection ${name}` as const),
  ...(settings.compose ? membersOf(settings.compose) : []).map(({ slug }) => `server ${slug}` as const),
];

async function planPolicy(
  plan: Plan,
  slug: string,
  wanted: Policy,
  live: LiveServer | undefined,
): Promise<void> {
  const { api } = plan;
  const filters = required(
    plan,
    `policy ${slug}`,
    (wanted.filters ?? []).map((filter) => `function ${filter.function}` as const),
  );
  const warnings = new Set<string>();
  const resolved = (names: Names) => statedPolicy(names.withIds(wanted, (text) => warnings.add(text)));
  const { names, servers } = plan.live;
  // In a project with no server, people and tokens can be looked up only once there is one.
  if (servers.size > 0) resolved(names);
  else names.checkGroups(wanted);

  const fields = live
    ? differences(
        statedPolicy(names.withNames(live.policy, () => {})),
        names.withNames(resolved(names), () => {}),
      )
    : [];
  if (live ? fields.length === 0 : isEmpty(wanted))
    return void plan.warnings.push(...[...warnings].map((text) => `policy ${slug}: ${text}`));
  const change = plan.add(
    { action: live ? 'update' : 'create', kind: 'policy', name: slug, fields, warnings: [...warnings] },
    async () => {
      const to = resolved(servers.size > 0 ? names : await Names.load(api, slug));
      change.warnings = [...warnings];
      // A new server starts closed, under a policy that nobody has read.
      await (live
        ? api.send('PATCH /v1/projects/:pid/servers/:slug/policy', { slug, body: { from: live.policy, to } })
        : api.send('PUT /v1/projects/:pid/servers/:slug/policy', { slug, body: to }));
    },
    [...filters, ...(live ? [] : [`server ${slug}` as const])],
  );
  if (!live || (wanted.filters ?? []).some((filter) => !plan.live.functions.has(filter.function))) return;
  change.trial = await api.send('POST /v1/projects/:pid/servers/:slug/policy/try', {
    slug,
    body: resolved(names),
  });
}

/** A deploy keeps the restrictions that it leaves out, and the file states them all. */
function withRestrictions(release: Release, live: LiveServer | undefined): Release {
  const { request, choice } = release;
  const { outbound_hosts = null, scopes = null, state = null } = request;
  const rate_limit = { per_caller_per_minute: request.rate_limit?.per_caller_per_minute ?? null };
  // What this project has approved of a remote server may be newer than the file.
  const isSameRemote = live !== undefined && live.settings.remote?.url === request.remote?.url;
  const definitions = (isSameRemote && definitionsOf(live)) || request.definitions;
  const replaces = live?.revision ?? null;
  return {
    ...release,
    request: { ...request, outbound_hosts, scopes, state, rate_limit, definitions, replaces },
    choice: choice && { ...choice, asIsolate: async () => withRestrictions(await choice.asIsolate(), live) },
  };
}

async function changesTo(plan: Plan, live: LiveServer, release: ServerRelease): Promise<string[]> {
  const isOAuth = (name: string) =>
    (plan.file.connections?.[name] ?? plan.live.connections.get(name))?.type === 'oauth';
  // A folder that could not be a process has gone on as an isolate.
  const sent = release.choice && live.runtime === 'isolate' ? await release.choice.asIsolate() : release;
  return serverDifferences(live, sent, isOAuth);
}

async function planServer(plan: Plan, slug: string, server: FileServer): Promise<void> {
  const { api, options } = plan;
  const live = plan.live.servers.get(slug);
  const policy = statedPolicy(server.policy ?? {});
  const release = await releaseOf(slug, server, options.folder);
  const settings = settingsOf(release.request);
  const fields = live ? await changesTo(plan, live, release) : [];
  const own: Subject[] = settings.remote?.oauth ? [`connection ${slug}`] : [];
  for (const subject of [...own, ...subjectsIn(settings)]) plan.named.add(subject);

  // The policy comes first, so that it covers what a new version adds. A new server is closed until it has one.
  if (live) await planPolicy(plan, slug, policy, live);
  if (live && fields.length === 0) return;
  const [absent] = Object.values(release.absent ?? {});
  if (absent) throw new CliError(`There is no file ${absent}, which \`binary_files\` names.`, 'not_found');

  const problems = plan.problems.length;
  const needs = [...own, ...required(plan, `server ${slug}`, subjectsIn(settings))];
  const send = async (change: Change, dry_run: boolean, onProgress: (line: string) => void) => {
    const more = { slug, dry_run, strict: options.strict && !dry_run, closed: !live && !isEmpty(policy) };
    const { report, warnings } = await sendRelease(api, withRestrictions(release, live), more, onProgress);
    Object.assign(change, { report, warnings: [...release.warnings, ...warnings] });
  };
  const isReady =
    plan.problems.length === problems &&
    !needs.some((subject) => plan.has(subject)) &&
    (own.length === 0 || plan.live.connections.has(slug));
  const change = plan.add(
    { action: live ? 'update' : 'create', kind: 'server', name: slug, fields },
    (onProgress) => send(change, false, onProgress),
    [
      ...needs,
      ...needs.flatMap((subject) =>
        subject.startsWith('server ') ? (subject.replace('server', 'policy') as Subject) : [],
      ),
      ...(live ? [`policy ${slug}` as const] : []),
    ],
  );
  if (!live) await planPolicy(plan, slug, policy, live);
  if (!isReady) return;
  await step(`Checking ${slug}`, (update) => send(change, true, update));
  if (options.strict && change.report?.breaking)
    plan.refuse(`server ${slug}`, 'It would break callers.', 'breaking_change');
}

export async function planServers(plan: Plan): Promise<void> {
  const servers = Object.entries(plan.file.servers ?? {});
  for (const [slug, server] of servers.toSorted(
    ([, a], [, b]) => Number(Boolean(a.compose)) - Number(Boolean(b.compose)),
  ))
    await planServer(plan, slug, server).catch((error: unknown) => {
      if (!(error instanceof CliError || error instanceof BerthError) || error.code === 'unreachable')
        throw error;
      // Connecting is up to a person, and need not hold back the rest.
      if (error.code === 'connection_required') plan.warnings.push(`server ${slug}: ${error.message}`);
      else plan.refuse(`server ${slug}`, error.message, error.code);
    });
}
