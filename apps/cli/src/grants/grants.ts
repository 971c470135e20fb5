import { openApi } from '../account/accessible-projects.ts';
import type { JsonOption } from '../options.ts';
import { localTime, printList, report } from '../terminal/output.ts';

export async function listGrants(options: JsonOption): Promise<void> {
  const grants = await openApi().list('GET /v1/me/grants');
  printList(options, grants, 'You have allowed no client. `berth connect <client> --oauth` sets one up.', {
    ID: ({ id }) => id,
    CLIENT: ({ client }) => (client.host ? `${client.name} (${client.host})` : client.name),
    SERVER: ({ server }) => server.url,
    SCOPES: ({ scopes }) => scopes.join(' '),
    'LAST USED': ({ last_used_at }) => (last_used_at ? localTime(last_used_at) : 'never'),
  });
}

export async function revokeGrant(id: string, options: JsonOption): Promise<void> {
  await openApi().send('DELETE /v1/me/grants/:id', { id });
  report(options, { id, revoked: true }, `Revoked grant ${id}.`);
}
