import type { AuditEntry } from '@berth/contracts';
import { useSearchParams } from 'react-router';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { Page } from '../../display/page.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useSession } from '../../session/session.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';
import { entryColumns, EntryDetails } from './audit-entries.tsx';
import { AuditFilterBar } from './audit-filter-bar.tsx';
import { ExportForm } from './export-form.tsx';
import { auditFiltersIn } from './filters.ts';

interface Props {
  /** Null for the whole installation. */
  tenantId: string | null;
  place: string;
  columns: Columns<AuditEntry>;
}

function AuditPage({ tenantId, place, columns }: Props) {
  const { api } = useSession();
  const filters = auditFiltersIn(useSearchParams()[0]);
  const download = (
    <DialogButton label="Export" title="Export the audit log" look="plain">
      <ExportForm tenantId={tenantId} filters={filters} />
    </DialogButton>
  );
  return (
    <Page
      title="Audit"
      description={`Every change, sign-in and refusal in ${place}. No entry can be altered.`}
      actions={download}
      isWide
    >
      <AuditFilterBar filters={filters} />
      <PagedTable
        name="Entries"
        columns={columns}
        pages={
          tenantId
            ? api.pages('GET /v1/tenants/:tid/audit', { tid: tenantId, query: filters })
            : api.pages('GET /v1/audit', { query: filters })
        }
        empty={
          Object.values(filters).some(Boolean)
            ? 'No entries match these filters.'
            : 'Nothing has happened yet.'
        }
        actions={(entry) => (
          <DialogButton label="Details" title={`Details of ${entry.action}`}>
            <EntryDetails entry={entry} />
          </DialogButton>
        )}
      />
    </Page>
  );
}

export function TenantAuditPage() {
  const { id, slug } = useTenant();
  return <AuditPage tenantId={id} place={slug} columns={entryColumns(false)} />;
}

export function WholeAuditPage() {
  const { api } = useSession();
  const { data: tenants = [] } = api.useList('GET /v1/tenants');
  const slugs = new Map(tenants.map(({ id, slug }) => [id, slug]));
  const tenant = minor(({ tenant_id }: AuditEntry) => tenant_id && (slugs.get(tenant_id) ?? tenant_id));
  return <AuditPage tenantId={null} place="this installation" columns={entryColumns(tenant)} />;
}
