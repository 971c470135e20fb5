import type { QuotaUsage } from '@berth/contracts';
import { SimpleGrid } from '@mantine/core';
import { Facts } from '../../display/facts.tsx';
import { formatBytes } from '../../display/format.ts';
import { LoadedPanel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { useSession } from '../../session/session.tsx';
import { QUOTA_NAMES, type QuotaName, QUOTAS } from './quotas.ts';

/** A form starts from these, so it must never be given an earlier visit's. */
export const useQuotas = (tid: string) =>
  useSession().api.useQuery('GET /v1/tenants/:tid/quotas', { tid }, { gcTime: 0 });

function describeQuota({ quotas, usage, storage }: QuotaUsage, name: QuotaName): string {
  const show = (amount: number) => (name === 'storage_bytes' ? formatBytes(amount) : amount.toLocaleString());
  const most = name === 'storage_bytes' ? storage.most : quotas[name];
  const used = name === 'servers' || name === 'storage_bytes' ? show(usage[name]) : undefined;
  if (most === undefined) return used ? `${used} used` : 'No quota';
  return used ? `${used} of ${show(most)}` : `At most ${show(most)}`;
}

const partsOf = ({ storage }: QuotaUsage) =>
  (['versions', 'volumes', 'tasks', 'traces'] as const)
    .map((part) => `${formatBytes(storage[part])} of ${part}`)
    .join(', ');

export function QuotaPanel({ tenantId }: { tenantId: string }) {
  return (
    <LoadedPanel title="Quotas" aside="Set by the operator" what="the quotas" query={useQuotas(tenantId)}>
      {(found) => (
        <>
          <SimpleGrid cols={{ base: 2, xs: 3, md: 6 }} p="md">
            {QUOTA_NAMES.map((name) => (
              <Facts key={name} facts={{ [QUOTAS[name].label]: describeQuota(found, name) }} />
            ))}
          </SimpleGrid>
          <Hint px="md" pb="sm">
            Storage holds {partsOf(found)}.
          </Hint>
        </>
      )}
    </LoadedPanel>
  );
}
