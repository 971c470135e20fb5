import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import { momentOf } from '../moments.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, note, print, printJson, printList, report } from '../terminal/output.ts';

export interface CreateOptions extends ClientOptions {
  scope?: string[];
  server?: string;
  wholeTenant?: boolean;
  expires?: string;
}

export const splitScopes = (flags: string[]) => flags.flatMap((flag) => flag.split(/[\s,]+/)).filter(Boolean);

export async function listTokens(options: ClientOptions): Promise<void> {
  const tokens = await (await openProject(options)).list('GET /v1/projects/:pid/tokens');
  printList(options, tokens, 'The project has no tokens. `berth tokens create <name>` makes one.', {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    SCOPES: ({ scopes, withheld_scopes: withheld }) =>
      [
        scopes.join(' ') || 'none',
        ...(withheld.length > 0 ? [`(its maker lost ${withheld.join(' ')})`] : []),
      ].join(' '),
    SERVER: ({ server }) => server ?? 'any',
    PROJECT: ({ project_id }) => (project_id ? 'this' : 'any'),
    'LAST USED': ({ last_used_at }) => (last_used_at ? localTime(last_used_at) : 'never'),
    EXPIRES: ({ expires_at }) => (expires_at ? localTime(expires_at) : 'never'),
  });
}

export async function createToken(name: string, options: CreateOptions): Promise<void> {
  const { scope = ['mcp'], server, wholeTenant: whole_tenant, expires } = options;
  if (whole_tenant && server)
    throw new CliError('--whole-tenant cannot go with --server, which is in one project.');
  const expires_at = momentOf('--expires', expires, 'ahead');
  const api = await openProject(options);
  const created = await api.send('POST /v1/projects/:pid/tokens', {
    body: { name, scopes: splitScopes(scope), server, whole_tenant, expires_at },
  });
  if (options.json) return printJson(created);
  note(`Created token ${created.id}, with the scopes: ${created.scopes.join(', ')}. It is shown only now.`);
  for (const warning of created.warnings) note(`Warning: ${warning}`);
  print(created.token);
}

export async function revokeToken(id: string, options: ClientOptions): Promise<void> {
  await (await openProject(options)).send('DELETE /v1/projects/:pid/tokens/:id', { id });
  report(
    options,
    { id, revoked: true },
    `Revoked token ${id}, and deleted any files that servers kept for it.`,
  );
}
