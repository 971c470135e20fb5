import type { Webhook } from '@berth/contracts';
import { Box, Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { BUTTON_LOOKS, ButtonLink } from '../../display/buttons.tsx';
import { CodeList, Titled } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { countOf } from '../../display/format.ts';
import { Notice } from '../../display/notice.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { Hint } from '../../display/text.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { NotAllowed } from '../../session/access-denied.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { managesWholeTenant, may } from '../../session/rights.ts';
import { useTenant } from '../../session/tenant-scope.tsx';
import { Deliveries, Outcome, POLL_MS } from './deliveries.tsx';
import { NewWebhookForm } from './new-webhook-form.tsx';
import type { Owner } from './owner.ts';

const hostOf = ({ origin }: Webhook) => new URL(origin).host;

const COLUMNS: Columns<Webhook> = {
  To: (webhook) => <Titled title={hostOf(webhook)} note={webhook.format === 'slack' ? 'Slack' : 'JSON'} />,
  Events: minor(({ events }) => (
    <Box maw={380}>
      <CodeList items={events} />
    </Box>
  )),
  'Last delivery': minor(({ last, pending }) => (
    <>
      {last ? <Outcome delivery={last} /> : 'None yet'}
      {pending > 0 && <Hint>{countOf(pending, 'event')} waiting</Hint>}
    </>
  )),
};

interface Props extends Owner {
  title: string;
  place: string;
  mayChange: boolean;
  link?: ReactNode;
}

function WebhooksPage({ title, place, mayChange, link, ...owner }: Props) {
  const { api, base } = owner;
  const query = api.useList(`GET ${base}`, {}, { refetchInterval: POLL_MS });
  const test = useAction({ mutationFn: ({ id }: Webhook) => api.send(`POST ${base}/:id/test`, { id }) });

  function actions(webhook: Webhook) {
    const { id, pending } = webhook;
    const host = hostOf(webhook);
    return (
      <>
        <DialogButton label="Deliveries" title={`Deliveries to ${host}`} size="xl">
          <Deliveries {...owner} id={id} />
        </DialogButton>
        {mayChange && (
          <>
            <Button
              {...BUTTON_LOOKS.row}
              aria-label={`Test ${host}`}
              loading={test.isPending && test.variables.id === id}
              onClick={() => test.mutate(webhook)}
            >
              Test
            </Button>
            <DeleteButton
              name={`the webhook to ${host}`}
              action={() => api.send(`DELETE ${base}/:id`, { id }).then(test.reset)}
            >
              It gets nothing more, and its log is deleted.
              {pending > 0 && ` ${countOf(pending, 'waiting event')} will not be sent.`}
            </DeleteButton>
          </>
        )}
      </>
    );
  }
  return (
    <Page
      title={title}
      description={`Tell your chat, pager or log store when something happens in ${place}.`}
      actions={
        <>
          {link}
          {mayChange && (
            <DialogButton label="New webhook" title="New webhook" look="primary" size="lg">
              <NewWebhookForm {...owner} />
            </DialogButton>
          )}
        </>
      }
    >
      <Stack>
        <LoadedTable
          name="Webhooks"
          columns={COLUMNS}
          query={query}
          actions={actions}
          empty="None yet. With one, you hear that a server is failing before its users tell you."
        />
        <ProblemAlert problem={test.error?.message} />
        {test.isSuccess && (
          <Notice
            tone={test.data.error ? 'warning' : 'success'}
            title={`The test ${test.data.error ? 'failed' : 'arrived'} at ${hostOf(test.variables)}`}
          >
            {test.data.error}
          </Notice>
        )}
      </Stack>
    </Page>
  );
}

export function ProjectWebhooksPage() {
  const { api, id, slug, tenant, me } = useProject();
  const readsTenant = !me.project_id && may(me, 'read', tenant.id);
  return (
    <WebhooksPage
      api={api}
      base="/v1/projects/:pid/webhooks"
      title="Webhooks"
      place={slug}
      mayChange={may(me, 'manage', tenant.id, id)}
      link={readsTenant && <ButtonLink to={paths.tenantWebhooks(tenant.id)}>Tenant webhooks</ButtonLink>}
    />
  );
}

export function TenantWebhooksPage() {
  const { api, id, slug, me } = useTenant();
  if (me.project_id)
    return (
      <NotAllowed title="This page is not open to you">
        You are signed in with a token for one project, and these webhooks are the whole tenant’s.
      </NotAllowed>
    );
  return (
    <WebhooksPage
      api={api.within({ pid: '', tid: id })}
      base="/v1/tenants/:tid/webhooks"
      title="Tenant webhooks"
      place={`any project of ${slug}`}
      mayChange={managesWholeTenant(me, id)}
    />
  );
}
