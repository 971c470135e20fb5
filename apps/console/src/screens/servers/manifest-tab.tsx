import type { ServerDetail } from '@berth/contracts';
import { Box, Code, Group, Text } from '@mantine/core';
import { listOf, pretty, textOf } from '../../api/json.ts';
import { ButtonLink } from '../../display/buttons.tsx';
import { Titled } from '../../display/cells.tsx';
import { JsonBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { type Columns, FramedTable, minor } from '../../display/data-table.tsx';
import { Notice } from '../../display/notice.tsx';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { inputSchemaOf } from '../../parts/calls/item-request.ts';
import { ItemTags } from '../../parts/calls/item-tags.tsx';
import { type Item, itemsOf, KIND_NAMES, KINDS, searchFor } from '../../parts/calls/items.ts';
import { propertiesOf } from '../../parts/calls/schema-form/schema.ts';
import { useProject } from '../../session/project-scope.tsx';

function Arguments({ item }: { item: Item }) {
  const schema = inputSchemaOf(item);
  return (
    <Group gap={4} w="16rem">
      {propertiesOf(schema, schema).map(({ name, isRequired }) => (
        <Code key={name}>{isRequired ? name : `${name}?`}</Code>
      ))}
    </Group>
  );
}

const COLUMNS: Columns<Item> = {
  Name: (item) => (
    <Box w={{ md: '32rem' }} maw="100%">
      <Titled title={item.key} note={item.description} badge={<ItemTags item={item} />} />
    </Box>
  ),
  Arguments: minor((item) => <Arguments item={item} />),
};

export function ManifestTab({ server: { slug, manifest, members } }: { server: ServerDetail }) {
  const { paths, may } = useProject();
  const mayCall = may('manage');
  const items = itemsOf(manifest).map((item) => ({ ...item, id: item.key }));
  const instructions = textOf(manifest.instructions);
  const tryLink = (item: Item) => (
    <ButtonLink look="row" to={`${paths.inspector(slug)}?${searchFor(item)}`} title={`Try ${item.key}`}>
      Try
    </ButtonLink>
  );
  return (
    <>
      {listOf(manifest.warnings).map((warning, index) => (
        <Notice key={index} tone="warning">
          {textOf(warning)}
        </Notice>
      ))}
      {instructions && (
        <Panel title="Instructions">
          <Text size="sm" p="md" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
            {instructions}
          </Text>
        </Panel>
      )}
      {KIND_NAMES.map((kind) => {
        const { title } = KINDS[kind];
        const rows = items.filter((item) => item.kind === kind);
        return (
          rows.length > 0 && (
            <FramedTable
              key={kind}
              title={title}
              aside={rows.length}
              columns={kind === 'resource' ? { ...COLUMNS, Arguments: false } : COLUMNS}
              rows={rows}
              actions={mayCall ? tryLink : undefined}
            />
          )
        );
      })}
      <PaddedPanel
        title={members ? 'As its members are now' : 'As recorded at deploy'}
        aside={<CopyIcon what="the manifest" value={pretty(manifest)} />}
      >
        <JsonBlock json={JSON.stringify(manifest)} />
      </PaddedPanel>
    </>
  );
}
