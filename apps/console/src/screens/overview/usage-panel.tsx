import type { Usage } from '@berth/contracts';
import { Progress, SimpleGrid, Text } from '@mantine/core';
import { formatBytes } from '../../display/format.ts';
import { LoadedPanel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { QUOTA_NAMES, QUOTAS } from '../../parts/tenants/quotas.ts';
import { useProject } from '../../session/project-scope.tsx';

const POLL_MS = 15_000;
const NEARLY_FULL = 0.8;
const SCOPES = { tenant: 'Whole tenant', project: 'This project', function: 'Function' };

function labelOf(name: string): string {
  const quota = QUOTA_NAMES.find((each) => each === name);
  if (quota) return QUOTAS[quota].label;
  const words = name.replace(/_bytes$/, '').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function Meter({ usage: { name, of, slug, used, most } }: { usage: Usage }) {
  const show = (amount: number) => (name.endsWith('bytes') ? formatBytes(amount) : amount.toLocaleString());
  const share = most === null ? 0 : used >= most ? 1 : used / most;
  const color = share === 1 ? 'var(--red)' : share >= NEARLY_FULL ? 'var(--gold)' : 'var(--indigo)';
  return (
    <div title={name}>
      <Text fz={13} fw={550}>
        {labelOf(name)}
      </Text>
      <Text fz={13} c="dimmed">
        <Text span fz="md" fw={620} c="bright">
          {show(used)}
        </Text>{' '}
        {most === null ? 'with no limit' : `of ${show(most)}`}
      </Text>
      <Progress aria-label={labelOf(name)} my={5} size={5} color={color} value={share * 100} />
      <Hint>
        {SCOPES[of]}
        {slug && ` ${slug}`}
      </Hint>
    </div>
  );
}

export function UsagePanel() {
  const { api } = useProject();
  const query = api.useList('GET /v1/projects/:pid/usage', {}, { refetchInterval: POLL_MS });
  return (
    <LoadedPanel title="Usage against limits" what="the usage" query={query}>
      {(all) => (
        <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }} spacing="lg" verticalSpacing="md" p="md">
          {all.map((usage) => (
            <Meter key={`${usage.of} ${usage.slug} ${usage.name}`} usage={usage} />
          ))}
        </SimpleGrid>
      )}
    </LoadedPanel>
  );
}
