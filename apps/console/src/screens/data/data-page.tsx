import type { Table } from '@berth/contracts';
import { Button, Code, SimpleGrid, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import { Tag, Titled } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Column, DataTable } from '../../display/data-table.tsx';
import { Facts } from '../../display/facts.tsx';
import { formatBytes } from '../../display/format.ts';
import { Page } from '../../display/page.tsx';
import { Panel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { PresetForm } from './preset-form.tsx';
import { PRESETS } from './presets.ts';
import { useTables } from './use-tables.ts';

const COLUMNS: Column<Table>[] = [
  {
    title: 'Table',
    cell: ({ name, columns }) => (
      <Titled title={name} note={columns.map((column) => column.name).join(', ')} />
    ),
  },
  {
    title: 'Preset',
    cell: ({ preset }) => (
      <>
        <Tag color={PRESETS[preset].color}>{PRESETS[preset].label}</Tag>
        <Text size="xs" c="dimmed">
          {PRESETS[preset].meaning}
        </Text>
      </>
    ),
  },
  { title: 'Size', cell: ({ bytes }) => formatBytes(bytes), isMinor: true },
];

const change = (table: Table) => (
  <DialogButton label="Change" title={`Change who may use ${table.name}`}>
    <PresetForm table={table} />
  </DialogButton>
);

export function DataPage() {
  const { me } = useSession();
  const { id, tenant, data_url, publishable_key } = useProject();
  const query = useTables();
  const mayManage = may(me, 'manage', tenant.id);
  const actions = (table: Table) => (
    <>
      <Button
        component={Link}
        to={paths.table(id, table.name)}
        size="compact-xs"
        variant="subtle"
        color="gray"
        c="var(--indigo)"
        aria-label={`Browse ${table.name}`}
      >
        Browse
      </Button>
      {change(table)}
    </>
  );
  const runSql = mayManage && (
    <Button component={Link} to={paths.sql(id)} size="xs">
      Run SQL
    </Button>
  );
  return (
    <Page
      title="Tables"
      description="The project’s own PostgreSQL tables. Its code reaches them with ctx.sql."
      actions={runSql}
    >
      <Panel title="From a web page">
        <Stack p="md" gap="sm">
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Facts facts={{ 'Data URL': <CopyField what="the data URL" value={data_url} /> }} />
            <Facts
              facts={{ 'Publishable key': <CopyField what="the publishable key" value={publishable_key} /> }}
            />
          </SimpleGrid>
          <Text size="xs" c="dimmed">
            Post <Code>{'{query, params}'}</Code> to <Code>/sql</Code> below the data URL, with the key as the
            bearer token. The key is no secret: it only reads public tables.
          </Text>
        </Stack>
      </Panel>
      <Panel title="Tables">
        <Loaded what="tables" query={query}>
          {(tables) => (
            <DataTable
              name="Tables"
              columns={COLUMNS}
              rows={tables.map((table) => ({ ...table, id: table.name }))}
              actions={mayManage ? actions : undefined}
              empty={
                <>
                  None yet. Send a CREATE TABLE from code, or with <Code>berth sql</Code>.
                </>
              }
            />
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
