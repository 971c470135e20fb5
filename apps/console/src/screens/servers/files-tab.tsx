import type { ServerDetail, Volume } from '@berth/contracts';
import { Titled } from '../../display/cells.tsx';
import { type Columns, PagedTable } from '../../display/data-table.tsx';
import { VOLUME_COLUMNS, VolumeActions } from '../../parts/servers/volumes.tsx';
import { useProject } from '../../session/project-scope.tsx';

const POLL_MS = 5000;

const KINDS: Record<string, string> = {
  person: 'Person',
  token: 'Token',
  external: 'From an identity provider',
  anonymous: 'Anonymous session',
  operator: 'The operator’s token',
  shared: 'Shared by all callers',
};

const COLUMNS: Columns<Volume> = {
  Caller: ({ owner_name, owner_kind }) => (
    <Titled title={owner_name} note={KINDS[owner_kind] ?? owner_kind} />
  ),
  ...VOLUME_COLUMNS,
};

export function FilesTab({ server: { slug } }: { server: ServerDetail }) {
  const { api, may, me } = useProject();
  const actions = (volume: Volume) => {
    const { id, owner, owner_name } = volume;
    const download = () => api.raw('GET /v1/projects/:pid/servers/:slug/volumes/:id/archive', { slug, id });
    return (
      <VolumeActions
        slug={slug}
        volume={volume}
        whose={`of ${owner_name}`}
        download={owner === me.id || may('secrets:write') ? download : undefined}
        reset={() => api.send('DELETE /v1/projects/:pid/servers/:slug/volumes/:id', { slug, id })}
      />
    );
  };
  return (
    <PagedTable
      title="Volumes"
      aside="They outlast restarts and deploys"
      columns={COLUMNS}
      pages={api.pages('GET /v1/projects/:pid/servers/:slug/volumes', { slug })}
      pollMs={POLL_MS}
      actions={may('manage') ? actions : undefined}
      empty="None yet. A caller’s first call makes one."
    />
  );
}
