import { OwnVolume, Volume } from '../api/volumes.ts';
import { operations, paged } from './operation.ts';

/** None is a tool of the management server, because a volume is a caller's private data. */
export const VOLUMES = operations({
  'GET /v1/projects/:pid/servers/:slug/volumes': {
    id: 'volumes_list',
    summary: "List a server's volumes",
    permission: 'read',
    ...paged(Volume),
  },
  'GET /v1/projects/:pid/servers/:slug/volumes/:id/archive': {
    id: 'volumes_download',
    summary: 'Download a volume as a .tar.gz; any but your own also needs `secrets:write`',
    permission: 'manage',
    status: 200,
  },
  'DELETE /v1/projects/:pid/servers/:slug/volumes/:id': {
    id: 'volumes_reset',
    summary: 'Reset a volume: stop its process and delete its files',
    permission: 'manage',
  },
  'GET /v1/me/volumes': {
    id: 'me_listVolumes',
    summary: 'List the volumes that servers keep for you',
    permission: 'person',
    ...paged(OwnVolume),
  },
  'GET /v1/me/volumes/:id/archive': {
    id: 'me_downloadVolume',
    summary: 'Download one of them as a .tar.gz',
    permission: 'person',
    status: 200,
  },
  'DELETE /v1/me/volumes/:id': {
    id: 'me_resetVolume',
    summary: 'Reset one of them',
    permission: 'person',
  },
});
