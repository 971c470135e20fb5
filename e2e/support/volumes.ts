import { execFileSync } from 'node:child_process';
import type { Volume } from '@berth/contracts';
import type { Tenant } from './tenant.ts';

export const volumesOf = async (tenant: Tenant): Promise<Volume[]> =>
  (await tenant.api('GET', '/servers/app/volumes')).body.data;

export const archiveOf = (tenant: Tenant, id: string, token = tenant.token) =>
  fetch(`${tenant.site.url}/v1/projects/${tenant.projectId}/servers/app/volumes/${id}/archive`, {
    headers: { authorization: `Bearer ${token}` },
  });

/** What GNU tar prints for the archive. */
export const tar = (archive: ArrayBuffer | Buffer, ...args: string[]) =>
  execFileSync('tar', ['-zf', '-', ...args], {
    input: new Uint8Array(archive),
    encoding: 'latin1',
    maxBuffer: 2 ** 26,
  });
