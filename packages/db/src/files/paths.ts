/** Paths in `filesDir`. The migration `process_servers` repeats them, and backups hold them. */
export const installPath = (tenantId: string, id: string) => `packages/${tenantId}/${id}`;
export const volumePath = (serverId: string, id: string) => `volumes/${serverId}/${id}`;

export const DELETABLE_FOLDER = /^(packages|volumes)\/[\w-]+\/[\w-]+$/;
