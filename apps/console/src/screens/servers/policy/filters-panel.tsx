import type { Filter, FilterStage } from '@berth/contracts';
import { describeStages } from '@berth/ui-shared/policy-text';
import { Group, Select } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { RadioField } from '../../../forms/fields.tsx';
import { useProject } from '../../../session/project-scope.tsx';
import { DraftForm, ToolsField } from './draft-form.tsx';
import type { Editor } from './editor.ts';
import { OrderedList, ToolNames } from './ordered-list.tsx';

const STAGES = {
  both: { label: 'Arguments and result', meaning: 'It runs twice for each call.' },
  arguments: { label: 'Arguments', meaning: 'Before the rules and the tool.' },
  result: { label: 'Result', meaning: 'Before the caller gets it.' },
};

interface FormProps {
  editor: Editor;
  filter?: Filter;
  onApply: (filter: Filter) => void;
}

function FilterForm({ editor, filter: given = { function: '' }, onApply }: FormProps) {
  const functions = useProject().api.useList('GET /v1/projects/:pid/functions');
  const [filter, change] = useSetState(given);
  const slugs = [...(functions.data ?? []).map(({ slug }) => slug), given.function].filter(Boolean);
  return (
    <DraftForm onApply={() => onApply(filter)}>
      <Select
        label="Function"
        description="It can inspect, change or refuse. If it fails, the call is refused."
        required
        searchable
        allowDeselect={false}
        nothingFoundMessage={functions.isPending ? 'Loading…' : 'None. Deploy one under Functions.'}
        error={functions.error?.message}
        data={[...new Set(slugs)]}
        value={filter.function || null}
        onChange={(slug) => change({ function: slug ?? '' })}
      />
      <ToolsField editor={editor} value={filter.tools} onChange={(tools) => change({ tools })} />
      <RadioField
        label="It checks"
        choices={STAGES}
        value={new Set(filter.on).size === 1 ? filter.on?.[0] : 'both'}
        onChange={(stage) => change({ on: stage === 'both' ? undefined : [stage as FilterStage] })}
      />
    </DraftForm>
  );
}

export function FiltersPanel({ editor }: { editor: Editor }) {
  const { draft, change, access } = editor;
  return (
    <OrderedList
      title="Filters"
      editor={editor}
      noun="filter"
      items={draft.filters ?? []}
      onChange={(filters) => change({ ...draft, filters })}
      summary={(filter) => (
        <Group gap={5}>
          <b>{filter.function}</b> checks the {describeStages(filter)} of{' '}
          <ToolNames editor={editor} tools={filter.tools} />
        </Group>
      )}
      form={access && ((filter, onApply) => <FilterForm editor={editor} filter={filter} onApply={onApply} />)}
      empty="No filters. One of the project’s functions can inspect, change or refuse arguments and results."
    />
  );
}
