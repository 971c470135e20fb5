import type { Project } from '@berth/contracts';
import { Code } from '@mantine/core';
import { When } from '../../display/cells.tsx';
import { type Columns, FramedTable, minor } from '../../display/data-table.tsx';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { projectPaths } from '../../display/paths.ts';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { SlugForm } from '../../forms/slug-form.tsx';
import { QuotaPanel } from '../../parts/tenants/quota-panel.tsx';
import { managesWholeTenant } from '../../session/rights.ts';
import { useTenant } from '../../session/tenant-scope.tsx';

const COLUMNS: Columns<Project> = {
  Project: ({ id, slug }) => (
    <TextLink to={projectPaths(id).traces} fw={550}>
      {slug}
    </TextLink>
  ),
  Id: minor(({ id }) => <Code>{id}</Code>),
  Created: ({ created_at }) => <When at={created_at} />,
};

export function ProjectsPage() {
  const { api, id: tenantId, slug: tenantSlug, projects, me } = useTenant();
  const mayChange = managesWholeTenant(me, tenantId);
  const create = (
    <DialogButton label="New project" title="New project" look="primary">
      <SlugForm
        submit="Create project"
        action={(slug) => api.send('POST /v1/tenants/:tid/projects', { body: { slug } })}
      />
    </DialogButton>
  );
  const remove = ({ id, slug }: Project) => (
    <DeleteButton name={slug} isTyped action={() => api.send('DELETE /v1/projects/:pid', { pid: id })}>
      Its servers and functions stop at once. They are deleted for good, with its tables and all their rows,
      and its volumes, secrets, tokens, tasks and traces.
    </DeleteButton>
  );
  return (
    <Page
      title="Projects"
      description={`Each project of ${tenantSlug} has its own servers, tokens and traces.`}
      actions={mayChange && create}
    >
      <FramedTable
        name="Projects"
        columns={COLUMNS}
        rows={projects}
        actions={mayChange && projects.length > 1 ? remove : undefined}
      />
      <QuotaPanel tenantId={tenantId} />
    </Page>
  );
}
