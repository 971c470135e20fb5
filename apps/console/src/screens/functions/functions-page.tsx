import type { HostedFunction } from '@berth/contracts';
import { Anchor, Button, Code, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import { Titled, When } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Column, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { Sheet } from '../../display/sheet.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Column<HostedFunction>[] = [
  {
    title: 'Function',
    cell: ({ slug, updated_at }) => <Titled title={slug} note={<When at={updated_at} />} />,
  },
  {
    title: 'URLs',
    cell: ({ slug, url, path_url }) => (
      <Stack gap={4} w="26rem" maw="40vw">
        <CopyField what={`the URL of ${slug}`} value={url} />
        <CopyField what={`the path URL of ${slug}`} value={path_url} />
      </Stack>
    ),
  },
  {
    title: 'Calls today',
    cell: ({ calls_today, rate_limit }) => (
      <Titled
        title={calls_today.toLocaleString()}
        note={`of ${rate_limit.per_function_per_day.toLocaleString()}`}
      />
    ),
  },
  {
    title: 'From one address',
    cell: ({ rate_limit }) => (
      <Text inherit c="dimmed">
        {rate_limit.per_ip_per_minute.toLocaleString()} a minute
        <br />
        {rate_limit.per_ip_per_day.toLocaleString()} a day
      </Text>
    ),
    isMinor: true,
  },
];

export function FunctionsPage() {
  const { api, me } = useSession();
  const { id, tenant } = useProject();
  const actions = ({ slug }: HostedFunction) => (
    <>
      <Anchor
        component={Link}
        to={`${paths.traces(id)}?type=function&server=${slug}`}
        aria-label={`Traces of ${slug}`}
        size="xs"
        fw={600}
        px={7}
        c="var(--indigo)"
        style={{ alignSelf: 'center', whiteSpace: 'nowrap' }}
      >
        Traces
      </Anchor>
      {may(me, 'manage', tenant.id) && (
        <>
          <ConfirmButton
            label="Rotate"
            title={`Rotate the key of ${slug}`}
            look="row"
            action={() => api.send('POST /v1/projects/:pid/functions/:slug/rotate-secret', { pid: id, slug })}
          >
            It gets a new key to the project’s tables, with no redeploy. The old one ends at once, so a call
            that is running may fail.
          </ConfirmButton>
          <ConfirmButton
            label="Delete"
            title={`Delete ${slug}`}
            typed={slug}
            action={() => api.send('DELETE /v1/projects/:pid/functions/:slug', { pid: id, slug })}
          >
            Its code and keys go for good, and its URLs answer 404. Secrets and tables stay.
          </ConfirmButton>
        </>
      )}
    </>
  );
  return (
    <Page
      title="Functions"
      description="HTTP handlers that anyone can call. A day starts at midnight UTC."
      actions={
        may(me, 'manage', tenant.id) && (
          <Button component={Link} to={paths.deployFunction(id)} size="xs">
            Deploy a function
          </Button>
        )
      }
    >
      <Sheet>
        <PagedTable
          name="Functions"
          of={[id]}
          columns={COLUMNS}
          load={(cursor) => api.send('GET /v1/projects/:pid/functions', { pid: id, query: { cursor } })}
          actions={actions}
          empty={
            <>
              This project has no functions. Run <Code>berth functions deploy hello.ts</Code>, or ask an
              agent.
            </>
          }
        />
      </Sheet>
    </Page>
  );
}
