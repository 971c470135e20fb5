import type { Tenant } from '@berth/contracts';
import { Group, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useSearchParams } from 'react-router';
import { Tag, When } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { countOf } from '../../display/format.ts';
import { ProseLink, TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { ConfirmButton, DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { ShownOnce } from '../../forms/shown-once.tsx';
import { SlugForm } from '../../forms/slug-form.tsx';
import { useSession } from '../../session/session.tsx';
import { QuotaForm } from './quota-form.tsx';

const MOST_SHOWN = 100;

const COLUMNS: Columns<Tenant> = {
  Tenant: ({ id, slug, suspended }) => (
    <Group gap={8}>
      <TextLink to={paths.members(id)} fw={550}>
        {slug}
      </TextLink>
      {suspended && <Tag color="var(--amber)">Suspended</Tag>}
    </Group>
  ),
  Processes: minor(({ runs_processes }) => (runs_processes ? 'Allowed' : 'Not allowed')),
  Created: minor(({ created_at }) => <When at={created_at} />),
};

function Actions({ tenant: { id, slug, suspended, runs_processes } }: { tenant: Tenant }) {
  const { api } = useSession();
  const verb = suspended ? 'Resume' : 'Suspend';
  const processes = runs_processes ? 'Forbid processes' : 'Allow processes';
  return (
    <>
      <DialogButton label="Quotas" title={`Quotas of ${slug}`}>
        <QuotaForm tenantId={id} />
      </DialogButton>
      <ConfirmButton
        label={processes}
        title={`${processes} for ${slug}`}
        look="row"
        action={() =>
          api.send('PUT /v1/tenants/:tid/processes', { tid: id, body: { allowed: !runs_processes } })
        }
      >
        {runs_processes
          ? 'Its running processes are stopped at once, and no other starts. Its servers and volumes are kept, and isolates go on.'
          : 'It can then deploy packages, images and programs in any language. They run as native code in a sandbox on your workers, so allow this only for a tenant that you know.'}
      </ConfirmButton>
      <ConfirmButton
        label={verb}
        title={`${verb} ${slug}`}
        look="row"
        action={() => api.send(`POST /v1/tenants/:tid/${suspended ? 'resume' : 'suspend'}`, { tid: id })}
      >
        {suspended
          ? 'Its servers answer again, and its members and tokens work as before.'
          : 'Its calls and members are refused at once, and its tasks are cancelled. Nothing is deleted.'}
      </ConfirmButton>
      <DeleteButton name={slug} isTyped action={() => api.send('DELETE /v1/tenants/:tid', { tid: id })}>
        All of its projects are deleted for good, with their tables, servers, volumes, functions, secrets,
        tokens and traces. So are its audit log, and the accounts of those who are in no other tenant.
      </DeleteButton>
    </>
  );
}

function NewTenantButton() {
  const { api } = useSession();
  return (
    <DialogButton label="New tenant" title="New tenant" look="primary">
      <SlugForm
        submit="Create tenant"
        action={(slug) => api.send('POST /v1/tenants', { body: { slug } })}
        outcome={({ id, slug, token }) => (
          <ShownOnce what="token" value={token}>
            It manages {slug} from scripts. For people,{' '}
            <ProseLink to={paths.members(id)}>invite an owner</ProseLink>.
          </ShownOnce>
        )}
      />
    </DialogButton>
  );
}

export function TenantsPage() {
  const { api } = useSession();
  const query = api.useList('GET /v1/tenants');
  const [params, setParams] = useSearchParams();
  const search = params.get('find')?.trim().toLowerCase() ?? '';
  const found = query.data?.filter(({ slug }) => slug.includes(search)) ?? [];
  const shown =
    found.length > MOST_SHOWN
      ? ` The first ${MOST_SHOWN} of ${countOf(found.length, 'tenant')} are shown.`
      : '';
  return (
    <Page
      title="Tenants"
      description={`A tenant is an account, with its own members, projects and quotas.${shown}`}
      actions={<NewTenantButton />}
    >
      <TextInput
        type="search"
        aria-label="Find a tenant"
        placeholder="Find a tenant"
        maw={{ xs: 280 }}
        leftSection={<IconSearch size={16} />}
        defaultValue={search}
        onChange={({ target: { value } }) => setParams(value ? { find: value } : {}, { replace: true })}
      />
      <LoadedTable
        name="Tenants"
        columns={COLUMNS}
        query={{ ...query, data: query.data && found.slice(0, MOST_SHOWN) }}
        actions={(tenant) => <Actions tenant={tenant} />}
        empty={search ? 'No tenant matches.' : 'No tenants yet. Create one to deploy servers to.'}
      />
    </Page>
  );
}
