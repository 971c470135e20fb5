import type { OwnVolume } from '@berth/contracts';
import { Titled } from '../../display/cells.tsx';
import { type Columns, PagedTable } from '../../display/data-table.tsx';
import { VOLUME_COLUMNS, VolumeActions } from '../../parts/servers/volumes.tsx';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<OwnVolume> = {
  Server: ({ tenant, project, server }) => <Titled title={server} note={`${tenant} / ${project}`} />,
  ...VOLUME_COLUMNS,
};

export function VolumesPanel() {
  const { api } = useSession();
  return (
    <PagedTable
      title="Files"
      aside="What servers keep for you"
      columns={COLUMNS}
      pages={api.pages('GET /v1/me/volumes')}
      empty="No server keeps files for you."
      actions={(volume) => (
        <VolumeActions
          slug={volume.server}
          volume={volume}
          whose={`at ${volume.server}`}
          download={() => api.raw('GET /v1/me/volumes/:id/archive', { id: volume.id })}
          reset={() => api.send('DELETE /v1/me/volumes/:id', { id: volume.id })}
        />
      )}
    />
  );
}
