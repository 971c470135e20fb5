import type { PolicyTrial } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { Box, List, Stack, Text } from '@mantine/core';
import { Tag, When } from '../../../display/cells.tsx';
import { DataTable, minor } from '../../../display/data-table.tsx';
import { formatTime } from '../../../display/format.ts';
import { TextLink } from '../../../display/links.tsx';
import { Notice } from '../../../display/notice.tsx';
import { Sheet } from '../../../display/sheet.tsx';
import { Hint } from '../../../display/text.tsx';
import { withCode } from '../../../parts/servers/deploy-report.tsx';
import { useProject } from '../../../session/project-scope.tsx';

export const PolicyWarnings = ({ warnings }: { warnings: string[] }) =>
  warnings.length > 0 && (
    <Notice tone="warning" title="Check these">
      <List size="sm">
        {warnings.map((warning) => (
          <List.Item key={warning}>{withCode(visible(warning))}</List.Item>
        ))}
      </List>
    </Notice>
  );

export function Trial({ trial: { summary, affected, warnings } }: { trial: PolicyTrial }) {
  const { paths } = useProject();
  return (
    <Stack gap="sm">
      <Text role="status" fw={550}>
        {summary}
      </Text>
      <PolicyWarnings warnings={warnings} />
      {affected.length > 0 && (
        <Sheet>
          <Box mah="20rem" style={{ overflowY: 'auto' }}>
            <DataTable<PolicyTrial['affected'][number] & { id: string }>
              name="Affected calls"
              rows={affected.map((call, index) => ({ ...call, id: String(index) }))}
              columns={{
                Call: ({ tool, caller, trace_id }) => (
                  <div>
                    <TextLink to={paths.trace(trace_id)} target="_blank" fw={550}>
                      {visible(tool)}
                    </TextLink>
                    <Hint>{visible(caller)}</Hint>
                  </div>
                ),
                'Would be': ({ outcome }) =>
                  outcome === 'denied' ? (
                    <Tag color="var(--red)">Denied</Tag>
                  ) : (
                    <Tag color="var(--amber)">Asked about</Tag>
                  ),
                Why: minor(({ why }) => visible(why)),
                Time: minor(({ time }) => <When at={time} format={formatTime} />),
              }}
            />
          </Box>
        </Sheet>
      )}
    </Stack>
  );
}
