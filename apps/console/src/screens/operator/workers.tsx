import type { Worker } from '@berth/contracts';
import { Text } from '@mantine/core';
import { IconCpu } from '@tabler/icons-react';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, DataTable, minor } from '../../display/data-table.tsx';
import { countOf, formatBytes, formatDuration, formatTime } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { useSession } from '../../session/session.tsx';
import { POLLED } from './polling.ts';
import { ServerControls } from './tenant-servers.tsx';

type Sandbox = Worker['sandboxes'][number];

const STATES = {
  active: <Tag color="var(--green)">Active</Tag>,
  draining: <Tag color="var(--amber)">Draining</Tag>,
  unreachable: <Tag color="var(--red)">Unreachable</Tag>,
};

const COLUMNS: Columns<Sandbox> = {
  Sandbox: ({ tenant, project, slug, kind, retired, frozen }) => (
    <Titled
      title={slug}
      note={`${tenant.slug} / ${project.slug}`}
      badge={
        <>
          {kind === 'function' && <Tag>Function</Tag>}
          {frozen && <Tag>Frozen</Tag>}
          {retired && <Tag color="var(--amber)">Ending</Tag>}
        </>
      }
    />
  ),
  Calls: minor(({ calls }) => calls),
  Memory: ({ resident_bytes }) => formatBytes(resident_bytes),
  'CPU time': minor(({ cpu_ms }) => formatDuration(cpu_ms)),
  Started: minor(({ started_at }) => <When at={started_at} format={formatTime} />),
};

function WorkerPanel({ worker, isLast }: { worker: Worker; isLast: boolean }) {
  const { api } = useSession();
  const { id, url, state, sandboxes, most_sandboxes, running_tasks } = worker;
  // In a steady order, so that a button stays under the pointer.
  const rows = sandboxes
    .map((sandbox) => ({ ...sandbox, id: `${sandbox.started_at} ${sandbox.project_id} ${sandbox.slug}` }))
    .sort((a, b) => a.id.localeCompare(b.id));
  return (
    <Panel
      title={url ? `Worker ${url}` : 'This node’s worker'}
      icon={<IconCpu size={16} color="var(--dimmed)" aria-hidden />}
      aside={
        <>
          <Text inherit visibleFrom="sm">
            {sandboxes.length} of {most_sandboxes} sandboxes · {countOf(running_tasks, 'task')}
          </Text>
          {STATES[state]}
          {state === 'active' && !isLast && (
            <ConfirmButton
              label="Drain"
              title={`Drain ${url ?? id}`}
              action={() => api.send('POST /v1/operations/workers/:id/drain', { id })}
            >
              It takes no new work, and other workers take over its servers. To bring it back, restart its
              process.
            </ConfirmButton>
          )}
        </>
      }
    >
      <DataTable
        name={`Sandboxes of ${url ?? 'this node'}`}
        columns={COLUMNS}
        rows={rows}
        actions={({ kind, project, slug }) =>
          kind === 'server' && <ServerControls projectId={project.id} slug={slug} />
        }
        empty={
          state === 'unreachable'
            ? 'It does not answer, so its sandboxes are unknown.'
            : 'No sandboxes. One starts with a server’s next call.'
        }
      />
    </Panel>
  );
}

export function Workers() {
  const { api } = useSession();
  const query = api.useQuery('GET /v1/operations/workers', {}, POLLED);
  return (
    <Loaded what="the workers" query={query}>
      {({ data }) =>
        data.length === 0 ? (
          <Text c="var(--red)" size="sm" role="alert">
            No worker is running, so no call can be served.
          </Text>
        ) : (
          data.map((worker) => (
            <WorkerPanel
              key={worker.id}
              worker={worker}
              isLast={data.filter(({ state }) => state === 'active').length < 2}
            />
          ))
        )
      }
    </Loaded>
  );
}
