import { Navigate, useParams } from 'react-router';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { NoServers, NoSuchServer } from '../../parts/servers/no-servers.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { ServerInspector } from './server-inspector.tsx';

/** Under `berth inspect`, every save is a deploy, and this is how the page learns of it. */
const POLL_MS = 1500;

export function InspectorPage() {
  const { paths } = useProject();
  const { slug } = useParams();
  const query = useServers(POLL_MS);
  return (
    <Loaded what="the servers" query={query}>
      {(servers) => {
        const server = servers.find((each) => each.slug === slug);
        if (server) return <ServerInspector key={server.id} server={server} servers={servers} />;
        if (slug) return <NoSuchServer />;
        if (servers[0]) return <Navigate to={paths.inspector(servers[0].slug)} replace />;
        return (
          <Page title="Inspector" description="Call a server as a client would.">
            <NoServers />
          </Page>
        );
      }}
    </Loaded>
  );
}
