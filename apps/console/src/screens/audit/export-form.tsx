import type { AuditExport, AuditFilter } from '@berth/contracts';
import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { saveFile } from '../../display/save-file.ts';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField } from '../../forms/fields.tsx';
import { useSession } from '../../session/session.tsx';

const FORMATS = {
  csv: { label: 'CSV', meaning: 'For a spreadsheet' },
  ndjson: { label: 'NDJSON', meaning: 'One JSON object a line' },
};

export function ExportForm({ tenantId, filters }: { tenantId: string | null; filters: AuditFilter }) {
  const { api } = useSession();
  const form = useForm<Pick<AuditExport, 'format'>>({ initialValues: { format: 'csv' } });
  const download = async ({ format }: typeof form.values) => {
    const query = { ...filters, format };
    const response = await (tenantId
      ? api.raw('GET /v1/tenants/:tid/audit/export', { tid: tenantId, query })
      : api.raw('GET /v1/audit/export', { query }));
    saveFile(await response.blob(), `berth-audit.${format}`);
  };
  return (
    <DialogForm form={form} action={download} submit="Download">
      <Text size="sm">The file has every entry that matches the filters, newest first.</Text>
      <RadioField label="Format" choices={FORMATS} {...form.getInputProps('format')} />
    </DialogForm>
  );
}
