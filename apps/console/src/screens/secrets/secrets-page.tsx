import type { Secret } from '@berth/contracts';
import { Code } from '@mantine/core';
import { CodeList, Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { Hint } from '../../display/text.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { AgentsPanel } from './agents-panel.tsx';
import { EnvDialog } from './env-dialog.tsx';
import { SecretDialog } from './secret-dialog.tsx';

function Source({ secret: { source, overrides_shared, available, reason } }: { secret: Secret }) {
  if (source === 'project')
    return <Titled title="Project" note={overrides_shared && 'Overrides a shared one'} />;
  const badge = available === false && <Tag color="var(--slate)">Not available</Tag>;
  return <Titled title="Shared" badge={badge} note={reason} />;
}

function Sealing({ secret: { hosts, header, parameter } }: { secret: Secret }) {
  if (!hosts) return <Tag color="var(--amber)">Not sealed</Tag>;
  return (
    <>
      <CodeList items={hosts} />
      <Hint mt={2}>
        In{' '}
        {[header && `the header ${header}`, parameter && `the parameter ${parameter}`]
          .filter(Boolean)
          .join(' or ')}
      </Hint>
    </>
  );
}

const COLUMNS: Columns<Secret> = {
  Name: ({ name, note }) => <Titled title={name} note={note} />,
  Source: (secret) => <Source secret={secret} />,
  'Sealed to': (secret) => <Sealing secret={secret} />,
  Digest: minor(
    ({ digest }) =>
      digest && (
        <Code title="Equal for equal values" style={{ whiteSpace: 'nowrap' }}>
          {digest}
        </Code>
      ),
  ),
  Set: minor(({ updated_at }) => <When at={updated_at} />),
};

export function SecretsPage() {
  const { api, tenant, may, me, managesTenant } = useProject();
  const query = api.useList('GET /v1/projects/:pid/secrets');
  // Only this list says which projects a shared secret is limited to. Not everyone may ask.
  const allShared = api.useList('GET /v1/tenants/:tid/secrets', {}, { enabled: managesTenant });
  const shared = managesTenant ? allShared.data : [];
  const mayChange = may('secrets:write');
  // A form that lacked either list could replace a secret, or lift its limit, without saying so.
  const known = mayChange && query.data && shared && { secrets: query.data, shared };

  function actions(secret: Secret) {
    const { name, source, overrides_shared } = secret;
    const isShared = source === 'shared';
    if (!known || (isShared && !managesTenant)) return null;
    return (
      <>
        {!secret.hosts && (
          <DialogButton label="Seal" title={`Seal ${name}`}>
            <SecretDialog {...known} secret={secret} />
          </DialogButton>
        )}
        <DialogButton label="Replace" title={`Replace ${name}`}>
          <SecretDialog {...known} secret={secret} />
        </DialogButton>
        <DeleteButton
          name={name}
          action={() =>
            api.send(`DELETE /v1/${isShared ? 'tenants/:tid' : 'projects/:pid'}/secrets/:name`, { name })
          }
        >
          {isShared ? `Every project of ${tenant.slug}` : 'This project'} loses it from the next call, and its
          value cannot be recovered.{overrides_shared && ' The shared secret of that name applies again.'}
        </DeleteButton>
      </>
    );
  }
  const create = known && (
    <>
      <DialogButton label="Paste a .env" title="Paste a .env" look="plain">
        <EnvDialog secrets={known.secrets} />
      </DialogButton>
      <DialogButton label="New secret" title="New secret" look="primary">
        <SecretDialog {...known} />
      </DialogButton>
    </>
  );
  return (
    <Page
      title="Secrets"
      description={`Every function and server reads them as env.NAME. ${mayChange ? 'A change needs no redeploy.' : 'To change them, sign in as an owner or a developer.'}`}
      actions={create}
    >
      <LoadedTable
        name="Secrets"
        columns={me.person ? COLUMNS : { ...COLUMNS, Digest: false }}
        query={query}
        actions={mayChange ? actions : undefined}
        empty="This project has no secrets, and its tenant shares none."
      />
      <AgentsPanel />
    </Page>
  );
}
