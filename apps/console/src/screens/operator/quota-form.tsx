import type { Quotas, QuotaUsage } from '@berth/contracts';
import { SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { countOf, formatBytes, MEGABYTE } from '../../display/format.ts';
import { Loaded } from '../../display/query-states.tsx';
import { amountProblem } from '../../forms/amounts.ts';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { useQuotas } from '../../parts/tenants/quota-panel.tsx';
import { QUOTA_NAMES, type QuotaName, QUOTAS } from '../../parts/tenants/quotas.ts';
import { useSession } from '../../session/session.tsx';

type Fields = Record<string, string>;

const unitOf = (name: QuotaName) => (name === 'storage_bytes' ? MEGABYTE : 1);

const fieldsOf = (quotas: Quotas): Fields =>
  Object.fromEntries(
    QUOTA_NAMES.map((name) => [name, quotas[name] === undefined ? '' : String(quotas[name] / unitOf(name))]),
  );

const quotasOf = (fields: Fields): Quotas =>
  Object.fromEntries(
    QUOTA_NAMES.filter((name) => fields[name]?.trim()).map((name) => [
      name,
      Math.round(Number(fields[name]) * unitOf(name)),
    ]),
  );

const problemsOf = (fields: Fields) =>
  Object.fromEntries(
    QUOTA_NAMES.map((name) => [
      name,
      fields[name]?.trim() ? amountProblem(fields[name], { isWhole: unitOf(name) === 1 }) : null,
    ]),
  );

function LoadedForm({ tenantId, quotas, usage, storage }: QuotaUsage & { tenantId: string }) {
  const { api } = useSession();
  const form = useForm({ initialValues: fieldsOf(quotas), validate: problemsOf });
  return (
    <DialogForm
      form={form}
      action={(fields) => api.send('PUT /v1/tenants/:tid/quotas', { tid: tenantId, body: quotasOf(fields) })}
      submit="Save"
    >
      <Text size="sm">
        It has {countOf(usage.servers, 'server')} and stores {formatBytes(usage.storage_bytes)}:{' '}
        {formatBytes(storage.versions)} of versions, {formatBytes(storage.tasks)} of tasks and{' '}
        {formatBytes(storage.traces)} of traces.
      </Text>
      <SimpleGrid cols={2}>
        {QUOTA_NAMES.map((name) => (
          <TextInput
            key={name}
            label={QUOTAS[name].label + (unitOf(name) === MEGABYTE ? ' (MB)' : '')}
            description={QUOTAS[name].meaning}
            placeholder={name === 'storage_bytes' ? 'The default' : 'No quota'}
            inputMode="decimal"
            autoComplete="off"
            {...form.getInputProps(name)}
          />
        ))}
      </SimpleGrid>
    </DialogForm>
  );
}

export function QuotaForm({ tenantId }: { tenantId: string }) {
  return (
    <Loaded what="the quotas" query={useQuotas(tenantId)}>
      {(found) => <LoadedForm tenantId={tenantId} {...found} />}
    </Loaded>
  );
}
