import type { Server } from '@berth/contracts';
import { Box, Group } from '@mantine/core';
import { ButtonLink } from '../../display/buttons.tsx';
import { Titled, When } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Columns, FramedTable, minor } from '../../display/data-table.tsx';
import { countOf } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Hint } from '../../display/text.tsx';
import { SampleTrafficButton } from '../../parts/demo/sample-traffic-button.tsx';
import { NoServers } from '../../parts/servers/no-servers.tsx';
import { ServerTags } from '../../parts/servers/server-tags.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';

const POLL_MS = 5000;

const COLUMNS: Columns<Server> = {
  Server: (server) => (
    <>
      <Group gap={8}>
        <TextLink to={server.slug} fw={600}>
          {server.slug}
        </TextLink>
        <ServerTags server={server} />
      </Group>
      <Hint>
        <bdi>{server.name}</bdi> · {countOf(server.tools.length, 'tool')}
      </Hint>
    </>
  ),
  URL: minor(({ slug, url }) => (
    <Box w="26rem" maw="32vw">
      <CopyField what={`the URL of ${slug}`} value={url} />
    </Box>
  )),
  Live: ({ version, updated_at }) => <Titled title={`Version ${version}`} note={<When at={updated_at} />} />,
};

export function ServersPage() {
  const { paths, may } = useProject();
  const mayManage = may('manage');
  const query = useServers(POLL_MS);
  const actions = ({ slug }: Server) => (
    <>
      <ButtonLink look="row" to={paths.entries({ server: slug })} title={`Traces of ${slug}`}>
        Traces
      </ButtonLink>
      {mayManage && (
        <ButtonLink look="row" to={paths.inspector(slug)} title={`Inspect ${slug}`}>
          Inspect
        </ButtonLink>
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
            <ButtonLink look="primary" to={paths.deploy}>
              Deploy a server
            </ButtonLink>
          </>
        )
      }
    >
      <Loaded what="the servers" query={query}>
        {(servers) =>
          servers.length === 0 ? (
            <NoServers />
          ) : (
            <FramedTable name="Servers" columns={COLUMNS} rows={servers} actions={actions} />
          )
        }
      </Loaded>
    </Page>
  );
}
