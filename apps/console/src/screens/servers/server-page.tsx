import type { ServerDetail } from '@berth/contracts';
import { lazy, Suspense } from 'react';
import { useParams } from 'react-router';
import { hasStatus } from '../../api/errors.ts';
import { ButtonLink } from '../../display/buttons.tsx';
import { When } from '../../display/cells.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { LinkTabs } from '../../display/link-tabs.tsx';
import { onDemand } from '../../display/on-demand.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { NoSuchServer } from '../../parts/servers/no-servers.tsx';
import { ServerNotices, ServerTags } from '../../parts/servers/server-tags.tsx';
import { useServer } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { AccessTab } from './access-tab.tsx';
import { ConnectTab } from './connect-tab.tsx';
import { FilesTab } from './files-tab.tsx';
import { HostsTab } from './hosts-tab.tsx';
import { ManifestTab } from './manifest-tab.tsx';
import { ServerFacts } from './server-facts.tsx';
import { SettingsTab } from './settings-tab.tsx';
import { VersionsTab } from './versions-tab.tsx';

const RemoteChanges = lazy(() => import('./remote-change.tsx'));
const PolicyTab = onDemand('the view', () => import('./policy/policy-tab.tsx'));

const POLL_MS = 10_000;

const TABS = [
  { path: 'connect', label: 'Connect', View: ConnectTab },
  { path: 'access', label: 'Access', View: AccessTab },
  { path: 'policy', label: 'Tool policy', View: PolicyTab },
  { path: 'manifest', label: 'Manifest', View: ManifestTab },
  { path: 'versions', label: 'Versions', View: VersionsTab },
  {
    path: 'files',
    label: 'Files',
    View: FilesTab,
    isFor: ({ runtime }: ServerDetail) => runtime === 'process',
  },
  { path: 'hosts', label: 'Hosts', View: HostsTab, isFor: ({ runtime }: ServerDetail) => runtime !== null },
  { path: 'settings', label: 'Settings', View: SettingsTab },
];

function Actions({ server: { slug } }: { server: ServerDetail }) {
  const { paths, may } = useProject();
  return (
    <>
      <ButtonLink to={paths.entries({ server: slug })}>Traces</ButtonLink>
      {may('manage') && (
        <>
          <ButtonLink to={`${paths.deploy}?from=${slug}`}>Edit and deploy</ButtonLink>
          <ButtonLink look="primary" to={paths.inspector(slug)}>
            Inspect
          </ButtonLink>
        </>
      )}
    </>
  );
}

export function ServerPage() {
  const { paths } = useProject();
  const { slug = '', tab = 'connect' } = useParams();
  const query = useServer(slug, POLL_MS);
  const View = TABS.find(({ path }) => path === tab)?.View;
  if (hasStatus(query.error, 404)) return <NoSuchServer />;
  if (!View) return <NotFound title="No such page">The address may be mistyped.</NotFound>;
  return (
    <Loaded what="the server" query={query}>
      {(server) => (
        <Page
          title={slug}
          description={
            <>
              <bdi>{server.name}</bdi> · Version {server.version} · <When at={server.updated_at} />
            </>
          }
          actions={
            <>
              <ServerTags server={server} />
              <Actions server={server} />
            </>
          }
        >
          <ServerFacts server={server} />
          <ServerNotices server={server} />
          <Suspense>
            {server.manifest.pins !== undefined && <RemoteChanges key={server.id} server={server} />}
          </Suspense>
          <LinkTabs
            name="Views of the server"
            tabs={TABS.filter(({ isFor }) => isFor?.(server) ?? true).map(({ path, label }) => ({
              label,
              to: `${paths.server(slug)}/${path}`,
              isCurrent: path === tab,
            }))}
          />
          <View key={server.id} server={server} />
        </Page>
      )}
    </Loaded>
  );
}
