import type { HostedFunction } from '@berth/contracts';
import { Code, Stack, Text } from '@mantine/core';
import { ButtonLink } from '../../display/buttons.tsx';
import { Titled, When } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { ConfirmButton, DeleteButton } from '../../forms/confirm-button.tsx';
import { useProject } from '../../session/project-scope.tsx';

const COLUMNS: Columns<HostedFunction> = {
  Function: ({ slug, updated_at }) => <Titled title={slug} note={<When at={updated_at} />} />,
  URLs: minor(({ slug, url, path_url }) => (
    <Stack gap={4} w="26rem" maw={{ base: '100%', sm: '40vw' }}>
      <CopyField what={`the URL of ${slug}`} value={url} />
      <CopyField what={`the path URL of ${slug}`} value={path_url} />
    </Stack>
  )),
  'Calls today': ({ calls_today, rate_limit }) => (
    <Titled
      title={calls_today.toLocaleString()}
      note={`of ${rate_limit.per_function_per_day.toLocaleString()}`}
    />
  ),
  'From one address': minor(({ rate_limit }) => (
    <Text inherit c="dimmed">
      {rate_limit.per_ip_per_minute.toLocaleString()} a minute
      <br />
      {rate_limit.per_ip_per_day.toLocaleString()} a day
    </Text>
  )),
};

export function FunctionsPage() {
  const { api, paths, may } = useProject();
  const actions = ({ slug }: HostedFunction) => (
    <>
      <ButtonLink
        look="row"
        to={paths.entries({ type: 'function', server: slug })}
        title={`Traces of ${slug}`}
      >
        Traces
      </ButtonLink>
      {may('manage') && (
        <>
          <ButtonLink look="row" to={`${paths.deployFunction}?from=${slug}`} title={`Edit ${slug}`}>
            Edit
          </ButtonLink>
          <ConfirmButton
            label="Rotate"
            title={`Rotate the key of ${slug}`}
            look="row"
            action={() => api.send('POST /v1/projects/:pid/functions/:slug/rotate-secret', { slug })}
          >
            It gets a new key to the project’s tables, with no redeploy. The old one ends at once, so a call
            that is running may fail.
          </ConfirmButton>
          <DeleteButton
            name={slug}
            isTyped
            action={() => api.send('DELETE /v1/projects/:pid/functions/:slug', { slug })}
          >
            Its code and keys go for good, and its URLs answer 404. Secrets and tables stay.
          </DeleteButton>
        </>
      )}
    </>
  );
  return (
    <Page
      title="Functions"
      description="HTTP handlers that anyone can call. A day starts at midnight UTC."
      actions={
        may('manage') && (
          <ButtonLink look="primary" to={paths.deployFunction}>
            Deploy a function
          </ButtonLink>
        )
      }
    >
      <PagedTable
        name="Functions"
        columns={COLUMNS}
        pages={api.pages('GET /v1/projects/:pid/functions')}
        actions={actions}
        empty={
          <>
            This project has no functions. Run <Code>berth functions deploy hello.ts</Code>, or ask an agent.
          </>
        }
      />
    </Page>
  );
}
