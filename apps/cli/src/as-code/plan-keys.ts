/** Secrets and connections. */
import type { Connection, SetConnection } from '@berth/contracts';
import { join as shellJoin } from 'shlex';
import { holdersOf } from '../connections/connections.ts';
import { defined, differences, unlessEmpty } from './differences.ts';
import type { Plan } from './plan.ts';
import type { FileConnection, FileSecret } from './project-file.ts';
import { statedSealing } from './stated.ts';

export function commandToSet(plan: Plan, name: string): string {
  const { hosts, header, parameter }: FileSecret = plan.file.secrets?.[name] ?? {};
  const { tenant, slug } = plan.api.project;
  return shellJoin([
    ...`berth secrets set ${name} --project ${tenant.slug}/${slug}`.split(' '),
    ...(hosts ?? []).flatMap((host) => ['--host', host]),
    ...(header ? ['--header', header] : []),
    ...(parameter ? ['--parameter', parameter] : []),
  ]);
}

/** Without its value, a secret can only be sealed or narrowed. The rest is for a person to do. */
export function planSecrets(plan: Plan): void {
  for (const [name, given] of Object.entries(plan.file.secrets ?? {})) {
    const live = plan.live.secrets.get(name);
    if (!live) plan.warnings.push(`The secret ${name} is not set. Run: ${commandToSet(plan, name)}`);
    if (live?.source !== 'project' || !given) continue;
    const [before, after] = [statedSealing(live), statedSealing(given)];
    const isNarrower =
      !before.hosts ||
      (before.header === after.header &&
        before.parameter === after.parameter &&
        after.hosts?.every((host) => before.hosts?.includes(host)));
    const sealing = after.hosts ? differences(before, after) : [];
    if (sealing.length > 0 && !isNarrower)
      plan.warnings.push(
        `The secret ${name} is sealed otherwise here, and changing that takes its value. Run: ${commandToSet(plan, name)}`,
      );
    const fields = [
      ...(isNarrower ? sealing : []),
      ...(given.note === undefined || (given.note || null) === (live.note ?? null) ? [] : ['note']),
    ];
    const body = isNarrower && after.hosts ? given : { note: given.note };
    // A job in CI may not change secrets, and is not held back by what only a person can mend.
    if (!plan.options.mayWriteSecrets) {
      if (isNarrower && sealing.length > 0)
        plan.warnings.push(
          `The secret ${name} is sealed less than the file says. An owner or a developer can apply that.`,
        );
    } else if (fields.length > 0)
      plan.add({ action: 'update', kind: 'secret', name, fields }, () =>
        plan.api.send('PUT /v1/projects/:pid/secrets/:name', { name, body }),
      );
  }
}

/** A preset or discovery fills these in, so one that the file leaves out is no difference. */
const FILLED_IN = ['hosts', 'authorization_url', 'token_url', 'client_id', 'client_auth', 'resource'];

/** A connection's fields, flat, and in one spelling. */
function comparable(given: Partial<SetConnection> & { scopes?: string[] }): Record<string, unknown> {
  const { hosts, header, parameter, help, scopes, ...others } = given;
  return defined({
    ...others,
    ...statedSealing({ hosts, header, parameter }),
    help: help || undefined,
    scopes: unlessEmpty(scopes),
  });
}

function changesTo(live: Connection, wanted: FileConnection): string[] {
  const { type, hosts, header, parameter, help, oauth } = live;
  const before = comparable({ type, hosts, header, parameter, help, ...oauth });
  if (wanted.type === 'key') return differences(before, comparable(wanted));

  const { client_secret, ...given } = wanted;
  const after = comparable(given);
  const filledIn = given.mcp_url ? [...FILLED_IN, 'scopes'] : given.preset ? FILLED_IN : [];
  for (const key of filledIn) after[key] ??= before[key];
  return [
    ...differences(before, after),
    ...(client_secret && !live.has_client_secret ? ['client_secret'] : []),
  ];
}

function bodyOf(
  plan: Plan,
  name: string,
  wanted: FileConnection,
  fields: string[],
  live?: Connection,
): SetConnection {
  if (wanted.type === 'key') return wanted;
  const variable = wanted.client_secret?.from_env;
  const client_secret = (variable && process.env[variable]) || undefined;
  const isNeeded = !live || fields.some((field) => /^(type|client_id|client_secret|token_url)/.test(field));
  if (variable && isNeeded && !client_secret)
    plan.refuse(`connection ${name}`, `It needs its client's secret. Set ${variable} in the environment.`);
  // Discovering it again could give other endpoints or scopes, and so ask everyone again.
  const kept = fields.every((field) => /^(help|client_secret)/.test(field)) && live?.oauth;
  return { ...wanted, ...kept, client_secret };
}

export function planConnections(plan: Plan): void {
  for (const [name, wanted] of Object.entries(plan.file.connections ?? {})) {
    const live = plan.live.connections.get(name);
    const fields = live ? changesTo(live, wanted) : [];
    if (live && fields.length === 0) continue;
    const body = bodyOf(plan, name, wanted, fields, live);
    const change = plan.add(
      { action: live ? 'update' : 'create', kind: 'connection', name, fields },
      async () => {
        const { redirect_uri } = await plan.api.send('PUT /v1/projects/:pid/connections/:name', {
          name,
          body,
        });
        if (!live && wanted.type === 'oauth' && wanted.client_id)
          change.warnings.push(`Register this redirect URI with the client: ${redirect_uri}`);
      },
    );
    if (!live || holdersOf(live) === 0 || fields.every((field) => /^(help|client_secret)/.test(field)))
      continue;
    const loss = `This deletes the credentials of all who have connected (${holdersOf(live)}).`;
    if (plan.options.prune) change.warnings.push(loss);
    else plan.refuse(`connection ${name}`, `${loss} Add --prune to go ahead.`);
  }
}
