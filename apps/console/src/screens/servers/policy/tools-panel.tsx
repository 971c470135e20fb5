import type { PolicyTool, ToolSettings } from '@berth/contracts';
import { isSame, settingsOf, withTools } from '@berth/server-model';
import { labelsToSuggest, withSuggestedLabels } from '@berth/ui-shared/policy-presets';
import { describeAudience } from '@berth/ui-shared/policy-text';
import { visible } from '@berth/ui-shared/visible-text';
import { Button, Code, Group, Pagination, Switch, UnstyledButton } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { BUTTON_LOOKS, PlainButton } from '../../../display/buttons.tsx';
import { Tag } from '../../../display/cells.tsx';
import { DataTable, minor } from '../../../display/data-table.tsx';
import { countOf } from '../../../display/format.ts';
import { Panel } from '../../../display/panel.tsx';
import { Segments } from '../../../display/segments.tsx';
import { Hint } from '../../../display/text.tsx';
import { DialogButton } from '../../../forms/dialog-button.tsx';
import { SearchInput } from '../../../forms/search-field.tsx';
import { namesIn } from '../audience-fields.tsx';
import type { Editor } from './editor.ts';
import classes from './policy.module.css';
import { ToolForm } from './tool-form.tsx';

const PAGE_SIZE = 20;

type Row = PolicyTool & { isGone?: boolean };
type Props = { editor: Editor; tool: Row };

const VIEWS: Record<string, (settings: ToolSettings) => boolean> = {
  All: () => true,
  Changed: (settings) => !isSame(settings, {}),
  Hidden: ({ hidden }) => hidden === true,
};

/** What the policy names and the live version lacks comes first, since it needs a look. */
function rowsOf({ draft, tools }: Editor): Row[] {
  const offered = new Set(tools.map(({ name }) => name));
  const blank = {
    description: '',
    arguments: {},
    definitions: {},
    read_only: false,
    destructive: false,
    suggested_labels: [],
  };
  const gone = Object.keys(draft.tools ?? {}).filter((name) => !offered.has(name));
  return [...gone.map((name) => ({ ...blank, name, isGone: true })), ...tools];
}

function ToolCell({ editor, tool }: Props) {
  const settings = settingsOf(editor.draft, tool.name);
  const { name, description = tool.description, allow, hidden, fixed = {} } = settings;
  const shape = [
    allow && !hidden && `Only for ${describeAudience(allow, namesIn(editor.access)) || 'nobody'}`,
    description !== tool.description && 'New description',
    Object.keys(fixed).length > 0 && `Fixes ${Object.keys(fixed).join(', ')}`,
  ].filter(Boolean);
  return (
    <div className={classes.tool}>
      <Group gap="2px 8px" fw={550} c={hidden ? 'dimmed' : undefined}>
        <bdi>{visible(tool.name)}</bdi>
        {name && <span>→ {name}</span>}
        {tool.isGone && <Tag color="var(--amber)">Not in the live version</Tag>}
        {tool.read_only && <Tag color="var(--green)">Read-only</Tag>}
        {tool.destructive && <Tag color="var(--red)">Destructive</Tag>}
      </Group>
      <Hint lineClamp={1}>{visible(description)}</Hint>
      {shape.length > 0 && <Hint c="var(--indigo)">{shape.join(' · ')}</Hint>}
    </div>
  );
}

function LabelsCell({ editor: { draft, change, access }, tool }: Props) {
  const settings = settingsOf(draft, tool.name);
  const { labels = [] } = settings;
  const suggested = access ? labelsToSuggest(draft, tool) : [];
  if (labels.length + suggested.length === 0) return <Hint>None</Hint>;
  return (
    <Group gap={4}>
      {labels.map((label) => (
        <Code key={label} style={{ whiteSpace: 'nowrap' }}>
          {label}
        </Code>
      ))}
      {suggested.map((label) => (
        <UnstyledButton
          key={label}
          className={classes.suggested}
          title="Suggested by the tool’s annotations"
          aria-label={`Label ${tool.name} as ${label}`}
          onClick={() => change(withTools(draft, [[tool.name, { ...settings, labels: [...labels, label] }]]))}
        >
          + {label}
        </UnstyledButton>
      ))}
    </Group>
  );
}

export function ToolsPanel({ editor }: { editor: Editor }) {
  const { draft, change, access } = editor;
  const [{ search, view, page: wanted }, setShown] = useSetState({ search: '', view: 'All', page: 1 });
  const text = search.trim().toLowerCase();
  const all = rowsOf(editor);
  const found = all.filter(({ name, description }) => {
    const settings = settingsOf(draft, name);
    const words = [name, description, settings.name, ...(settings.labels ?? [])].join(' ');
    return VIEWS[view]?.(settings) && words.toLowerCase().includes(text);
  });
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(wanted, pages);

  const setHidden = (tools: Row[], isHidden: boolean) =>
    change(
      withTools(
        draft,
        tools.map(({ name }) => [name, { ...settingsOf(draft, name), hidden: isHidden || undefined }]),
      ),
    );
  const areHidden = found.every(({ name }) => settingsOf(draft, name).hidden);
  const actions = (tool: Row) =>
    access &&
    (tool.isGone ? (
      <Button
        {...BUTTON_LOOKS.danger}
        aria-label={`Remove ${tool.name}`}
        onClick={() => change(withTools(draft, [[tool.name, {}]]))}
      >
        Remove
      </Button>
    ) : (
      <DialogButton label="Edit" title={`Edit ${visible(tool.name)}`} size="lg">
        <ToolForm editor={editor} access={access} tool={tool} />
      </DialogButton>
    ));
  return (
    <Panel
      title="Tools"
      aside={
        found.length < all.length
          ? `${found.length.toLocaleString()} of ${countOf(all.length, 'tool')}`
          : countOf(all.length, 'tool')
      }
    >
      <Group className={classes.toolbar} gap="xs">
        <SearchInput
          aria-label="Search the tools"
          placeholder="Search names, descriptions and labels"
          flex="1 1 14rem"
          value={search}
          onChange={({ target }) => setShown({ search: target.value, page: 1 })}
        />
        <Segments
          label="Show"
          data={Object.keys(VIEWS)}
          value={view}
          onChange={(chosen) => setShown({ view: chosen, page: 1 })}
        />
        {access && found.length > 1 && (
          <PlainButton onClick={() => setHidden(found, !areHidden)}>
            {areHidden ? 'Offer' : 'Hide'} these {found.length.toLocaleString()}
          </PlainButton>
        )}
        {access && found.some((tool) => labelsToSuggest(draft, tool).length > 0) && (
          <PlainButton onClick={() => change(withSuggestedLabels(draft, found))}>
            Add suggested labels
          </PlainButton>
        )}
      </Group>
      <DataTable<Row>
        name="Tools"
        rows={found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
        columns={{
          Tool: (tool) => <ToolCell editor={editor} tool={tool} />,
          Labels: minor((tool) => <LabelsCell editor={editor} tool={tool} />),
          Offered: (tool) => (
            <Switch
              aria-label={`Offer ${tool.name}`}
              disabled={!access}
              checked={!settingsOf(draft, tool.name).hidden}
              onChange={({ target }) => setHidden([tool], !target.checked)}
            />
          ),
        }}
        actions={access && actions}
        empty={all.length > 0 ? 'No tool matches.' : 'The live version lists no tools.'}
      />
      {pages > 1 && (
        <div className={classes.footer}>
          <Pagination
            size="sm"
            mx="auto"
            siblings={0}
            total={pages}
            value={page}
            getControlProps={(control) => ({ 'aria-label': `The ${control} page` })}
            onChange={(chosen) => setShown({ page: chosen })}
          />
        </div>
      )}
    </Panel>
  );
}
