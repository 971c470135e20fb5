import type { Server, TenantLoad } from '@berth/contracts';
import { Stack } from '@mantine/core';
import { Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable } from '../../display/data-table.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { PauseButton, RestartButton } from '../../parts/servers/server-actions.tsx';
import { ServerTags } from '../../parts/servers/server-tags.tsx';
import { useAllProjects } from '../../session/current-project.ts';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<Server> = {
  Server: (server) => <Titled title={server.slug} badge={<ServerTags server={server} />} />,
};

const useServersOf = (pid: string) => useSession().api.useList('GET /v1/projects/:pid/servers', { pid });

/** Nothing for a function, or for a server that is gone. */
export function ServerControls({ projectId, slug }: { projectId: string; slug: string }) {
  const server = useServersOf(projectId).data?.find((each) => each.slug === slug);
  return (
    server && (
      <>
        <PauseButton projectId={projectId} slug={slug} isPaused={server.paused} />
        <RestartButton projectId={projectId} slug={slug} />
      </>
    )
  );
}

function ProjectServers({ id, slug }: { id: string; slug: string }) {
  return (
    <LoadedTable
      title={`Project ${slug}`}
      name={`Servers of ${slug}`}
      columns={COLUMNS}
      query={useServersOf(id)}
      actions={(server) => <ServerControls projectId={id} slug={server.slug} />}
      empty="No servers."
    />
  );
}

/** Idle ones too: a paused server has no calls and no sandbox by which to find it again. */
export function TenantServers({ tenant }: Pick<TenantLoad, 'tenant'>) {
  return (
    <Loaded what="the projects" query={useAllProjects()}>
      {(projects) => (
        <Stack>
          {projects
            .filter((project) => project.tenant.id === tenant.id)
            .map(({ id, slug }) => (
              <ProjectServers key={id} id={id} slug={slug} />
            ))}
        </Stack>
      )}
    </Loaded>
  );
}
