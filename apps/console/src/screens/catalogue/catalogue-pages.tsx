import { Menu, NativeSelect } from '@mantine/core';
import { Link } from 'react-router';
import { PlainButton } from '../../display/buttons.tsx';
import { Notice } from '../../display/notice.tsx';
import { Page } from '../../display/page.tsx';
import { projectPaths } from '../../display/paths.ts';
import { Muted } from '../../display/text.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { useAllProjects } from '../../session/current-project.ts';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';
import { CatalogueView } from './catalogue-view.tsx';

const DESCRIPTION = 'The MCP servers that you can use from your own client.';

/** A member's home. */
export function OwnCataloguePage() {
  const { memberships } = useSession().me;
  const inUrl = useUrlQuery();
  const open = memberships.filter(({ suspended }) => !suspended).map(({ tenant }) => tenant.slug);
  const slug = inUrl.oneOf('tenant', open) ?? open[0];
  const picker = open.length > 1 && (
    <NativeSelect
      aria-label="Tenant"
      size="xs"
      data={open}
      value={slug}
      onChange={(event) => inUrl.change({ tenant: event.currentTarget.value })}
    />
  );
  return (
    <Page title="Your servers" description={DESCRIPTION} actions={picker}>
      {memberships.map(
        ({ tenant, suspended }) =>
          suspended && (
            <Notice key={tenant.id} tone="warning">
              {tenant.slug} is suspended, so its servers are not listed.
            </Notice>
          ),
      )}
      {slug ? (
        <CatalogueView key={slug} tenant={slug} />
      ) : (
        <Muted>No server is open to you. Ask one of a tenant’s owners to invite you.</Muted>
      )}
    </Page>
  );
}

function ListingMenu({ tenantId }: { tenantId: string }) {
  const { data: projects = [] } = useAllProjects();
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <PlainButton>Choose what is listed</PlainButton>
      </Menu.Target>
      <Menu.Dropdown>
        {projects
          .filter(({ tenant }) => tenant.id === tenantId)
          .map(({ id, slug }) => (
            <Menu.Item key={id} component={Link} to={projectPaths(id).listing}>
              In {slug}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** The same, beside the sidebar of someone who works in the tenant. */
export function TenantCataloguePage() {
  const { id, slug, me } = useTenant();
  const isOwner = may(me, 'owner', id);
  return (
    <Page title="Catalogue" description={DESCRIPTION} actions={isOwner && <ListingMenu tenantId={id} />}>
      <CatalogueView key={slug} tenant={slug} />
    </Page>
  );
}
