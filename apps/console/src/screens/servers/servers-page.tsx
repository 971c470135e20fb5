import type { Server } from '@berth/contracts';
import { Anchor, Box, Button, Group, Text } from '@mantine/core';
import { Link } from 'react-router';
import { Titled, When } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Column, DataTable } from '../../display/data-table.tsx';
import { countOf } from '../../display/format.ts';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { SampleTrafficButton } from '../../parts/demo/sample-traffic-button.tsx';
import { NoServers } from '../../parts/servers/no-servers.tsx';
import { ServerTags } from '../../parts/servers/server-tags.tsx';
import { useServers } from '../../parts/servers/use-servers.ts';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { RowLink } from './row-link.tsx';

const POLL_MS = 5000;

const COLUMNS: Column<Server>[] = [
  {
    title: 'Server',
    cell: (server) => (
      <>
        <Group gap={8}>
          <Anchor component={Link} to={server.slug} inherit fw={600}>
            {server.slug}
          </Anchor>
          <ServerTags server={server} />
        </Group>
        <Text size="xs" c="dimmed">
          <bdi>{server.name}</bdi> · {countOf(server.tools.length, 'tool')}
        </Text>
      </>
    ),
  },
  {
    title: 'URL',
    cell: ({ slug, url }) => (
      <Box w="26rem" maw="32vw">
        <CopyField what={`the URL of ${slug}`} value={url} />
      </Box>
    ),
    isMinor: true,
  },
  {
    title: 'Live',
    cell: ({ version, updated_at }) => (
      <Titled title={`Version ${version}`} note={<When at={updated_at} />} />
    ),
  },
];

export function ServersPage() {
  const { id, tenant } = useProject();
  const mayManage = may(useSession().me, 'manage', tenant.id);
  const query = useServers({ pollMs: POLL_MS });
  const actions = ({ slug }: Server) => (
    <>
      <RowLink to={`${paths.traces(id)}?server=${slug}`} title={`Traces of ${slug}`}>
        Traces
      </RowLink>
      {mayManage && (
        <RowLink to={paths.inspector(id, slug)} title={`Inspect ${slug}`}>
          Inspect
        </RowLink>
      )}
    </>
  );
  return (
    <Page
      title="Servers"
      description="Each has a URL to paste into an MCP client. Every deploy is a version that you can return to."
      actions={
        mayManage && (
          <>
            <SampleTrafficButton variant="default" />
            <Button component={Link} to={paths.deploy(id)} size="xs">
              Deploy a server
            </Button>
          </>
        )
      }
    >
      <Loaded what="the servers" query={query}>
        {(servers) =>
          servers.length === 0 ? (
            <NoServers />
          ) : (
            <Sheet>
              <DataTable name="Servers" columns={COLUMNS} rows={servers} actions={actions} />
            </Sheet>
          )
        }
      </Loaded>
    </Page>
  );
}
