import type { ServerDetail, Version } from '@berth/contracts';
import { Box, Group, Title } from '@mantine/core';
import { useSearchParams } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, DataTable, minor } from '../../display/data-table.tsx';
import { onDemand } from '../../display/on-demand.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { Muted } from '../../display/text.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { packageName } from '../../parts/servers/packages.ts';
import { RollbackButton } from '../../parts/servers/rollback-button.tsx';
import { editionOf, useVersions } from '../../parts/servers/use-server.ts';
import { VersionSelect } from '../../parts/servers/version-select.tsx';
import { useProject } from '../../session/project-scope.tsx';

const VersionDiff = onDemand('the changes', () => import('./version-diff.tsx'));

const DIGEST_SHOWN = 19;

const COLUMNS: Columns<Version> = {
  Version: ({ version, live, package: source }) => (
    <Titled
      title={`Version ${version}`}
      note={
        source && (
          <span title={source.digest}>
            {packageName(source)} · {source.digest.slice(0, DIGEST_SHOWN)}…
          </span>
        )
      }
      badge={live && <Tag color="var(--green)">Live</Tag>}
    />
  ),
  Deployed: ({ created_at }) => <When at={created_at} />,
  By: minor(({ created_by_name }) => created_by_name),
  Tools: minor(({ tools }) => tools.length),
};

function Versions({ slug, versions }: { slug: string; versions: Version[] }) {
  const { api, may } = useProject();
  const mayManage = may('manage');
  const [params, setParams] = useSearchParams();
  const before = (version: number) => versions.find((each) => each.version < version)?.version;
  const to = Number(params.get('to')) || (versions[0]?.version ?? 1);
  const from = Number(params.get('from')) || before(to);
  const compare = (first: number, second: number) =>
    setParams({ from: String(first), to: String(second) }, { preventScrollReset: true });

  const actions = ({ version, live }: Version) => (
    <>
      {before(version) !== undefined && (
        <ButtonLink
          look="row"
          to={`?from=${before(version)}&to=${version}`}
          title={`Changes in version ${version}`}
        >
          Changes
        </ButtonLink>
      )}
      {mayManage && !live && (
        <>
          <RollbackButton slug={slug} version={version} />
          <DeleteButton
            name={`version ${version}`}
            action={() =>
              api.send('DELETE /v1/projects/:pid/servers/:slug/versions/:version', { slug, version })
            }
          >
            Its code and its finished tasks are deleted for good, and you can no longer roll back to it.
          </DeleteButton>
        </>
      )}
    </>
  );
  return (
    <>
      <Sheet>
        <Box mah="19rem" style={{ overflowY: 'auto' }}>
          <DataTable
            name="Versions"
            columns={COLUMNS}
            rows={versions.map((each) => ({ ...each, id: String(each.version) }))}
            actions={actions}
          />
        </Box>
      </Sheet>
      {from === undefined ? (
        <Muted ta="center" py="md">
          After the next deploy, what it changed appears here.
        </Muted>
      ) : (
        <>
          <Group gap="xs" mt="xs">
            <Title order={2} flex={{ base: '1 0 100%', xs: '1' }}>
              What changed
            </Title>
            <VersionSelect
              size="xs"
              w={145}
              aria-label="From"
              versions={versions}
              value={from}
              onChange={(chosen) => compare(chosen, to)}
            />
            <span aria-hidden>→</span>
            <VersionSelect
              size="xs"
              w={145}
              aria-label="To"
              versions={versions}
              value={to}
              onChange={(chosen) => compare(from, chosen)}
            />
          </Group>
          <VersionDiff key={`${from} ${to}`} slug={slug} from={from} to={to} showsSource={mayManage} />
        </>
      )}
    </>
  );
}

export function VersionsTab({ server }: { server: ServerDetail }) {
  return (
    <Loaded what="the versions" query={useVersions(server.slug, editionOf(server))}>
      {(versions) => <Versions slug={server.slug} versions={versions} />}
    </Loaded>
  );
}
