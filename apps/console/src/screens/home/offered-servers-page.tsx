import type { OfferedServer } from '@berth/contracts';
import { Alert, Box, List } from '@mantine/core';
import { Titled } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Columns, PagedTable } from '../../display/data-table.tsx';
import { ProseLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { Panel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { STATUS_TAGS } from '../../parts/servers/server-tags.tsx';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<OfferedServer> = {
  Server: ({ name, tenant, project, status }) => (
    <Titled title={name} note={`${tenant} / ${project}`} badge={STATUS_TAGS[status]} />
  ),
  URL: ({ slug, url }) => (
    <Box miw="min(32rem, 50vw)">
      <CopyField what={`the URL of ${slug}`} value={url} />
    </Box>
  ),
};

export function OfferedServersPage() {
  const { api, me } = useSession();
  const suspended = me.memberships.filter((membership) => membership.suspended);
  return (
    <Page title="Your servers" description="The MCP servers that you can connect a client to.">
      {suspended.map(({ tenant }) => (
        <Alert key={tenant.id} role="note" color="yellow" p="sm">
          {tenant.slug} is suspended, so its servers are not listed.
        </Alert>
      ))}
      <PagedTable
        name="Servers"
        columns={COLUMNS}
        pages={api.pages('GET /v1/me/servers')}
        empty="No server is open to you yet. They appear here once your tenant has deployed one and your role lets you call it."
      />
      <Panel title="Connecting">
        <List type="ordered" size="sm" spacing={6} p="md" pl={36}>
          <List.Item>Copy a server’s URL, and add it to your MCP client as a remote server.</List.Item>
          <List.Item>The client opens a browser. Sign in there, and allow it. You need no token.</List.Item>
          <List.Item>
            To disconnect a client, revoke its grant in <ProseLink to={paths.account}>your account</ProseLink>
            .
          </List.Item>
        </List>
      </Panel>
    </Page>
  );
}
