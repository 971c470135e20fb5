import type { Table } from '@berth/contracts';
import { Code, SimpleGrid } from '@mantine/core';
import { ButtonLink } from '../../display/buttons.tsx';
import { Tag, Titled } from '../../display/cells.tsx';
import { CopyField } from '../../display/copy-field.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { Facts } from '../../display/facts.tsx';
import { formatBytes } from '../../display/format.ts';
import { Page } from '../../display/page.tsx';
import { PaddedPanel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { PresetForm } from './preset-form.tsx';
import { PRESETS } from './presets.ts';

const COLUMNS: Columns<Table> = {
  Table: ({ name, columns }) => (
    <Titled title={name} note={columns.map((column) => column.name).join(', ')} />
  ),
  Preset: ({ preset }) => (
    <>
      <Tag color={PRESETS[preset].color}>{PRESETS[preset].label}</Tag>
      <Hint>{PRESETS[preset].meaning}</Hint>
    </>
  ),
  Size: minor(({ bytes }) => formatBytes(bytes)),
};

export function DataPage() {
  const { api, paths, data_url, publishable_key, may } = useProject();
  const query = api.useList('GET /v1/projects/:pid/tables');
  const mayManage = may('manage');
  const actions = (table: Table) => (
    <>
      <ButtonLink look="row" to={paths.table(table.name)} title={`Browse ${table.name}`}>
        Browse
      </ButtonLink>
      <DialogButton label="Change" title={`Change who may use ${table.name}`}>
        <PresetForm table={table} />
      </DialogButton>
    </>
  );
  const runSql = mayManage && (
    <ButtonLink look="primary" to={paths.sql}>
      Run SQL
    </ButtonLink>
  );
  return (
    <Page
      title="Tables"
      description="The project’s own PostgreSQL tables. Its code reaches them with ctx.sql."
      actions={runSql}
    >
      <PaddedPanel title="From a web page" gap="sm">
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <Facts facts={{ 'Data URL': <CopyField what="the data URL" value={data_url} /> }} />
          <Facts
            facts={{ 'Publishable key': <CopyField what="the publishable key" value={publishable_key} /> }}
          />
        </SimpleGrid>
        <Hint>
          Post <Code>{'{query, params}'}</Code> to <Code>/sql</Code> below the data URL, with the key as the
          bearer token. The key is no secret: it only reads public tables.
        </Hint>
      </PaddedPanel>
      <LoadedTable
        title="Tables"
        columns={COLUMNS}
        query={query}
        actions={mayManage ? actions : undefined}
        empty={
          <>
            None yet. Send a CREATE TABLE from code, or with <Code>berth sql</Code>.
          </>
        }
      />
    </Page>
  );
}
