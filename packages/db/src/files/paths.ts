/** Paths in the folder of files. The migration `process_servers` spells them too, and backups hold them. */
export const installPath = (tenantId: string, id: string) => `packages/${tenantId}/${id}`;
export const volumePath = (serverId: string, id: string) => `volumes/${serverId}/${id}`;

export const DELETABLE_FOLDER = /^(packages|volumes)\/[\w-]+\/[\w-]+$/;
