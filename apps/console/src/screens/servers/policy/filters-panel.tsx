import type { Filter, FilterStage } from '@berth/contracts';
import { describeStages } from '@berth/ui-shared/policy-text';
import { Group, Select } from '@mantine/core';
import { useState } from 'react';
import { Panel } from '../../../display/panel.tsx';
import { DialogButton } from '../../../forms/dialog-button.tsx';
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
  const [filter, setFilter] = useState(given);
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
        onChange={(slug) => setFilter({ ...filter, function: slug ?? '' })}
      />
      <ToolsField
        editor={editor}
        value={filter.tools}
        onChange={(tools) => setFilter({ ...filter, tools })}
      />
      <RadioField
        label="It checks"
        choices={STAGES}
        value={new Set(filter.on).size === 1 ? filter.on?.[0] : 'both'}
        onChange={(stage) =>
          setFilter({ ...filter, on: stage === 'both' ? undefined : [stage as FilterStage] })
        }
      />
    </DraftForm>
  );
}

export function FiltersPanel({ editor }: { editor: Editor }) {
  const { draft, change, access } = editor;
  const { filters = [] } = draft;
  const setFilters = (changed: Filter[]) => change({ ...draft, filters: changed });
  const add = access && (
    <DialogButton label="New filter" title="New filter" look="plain" size="lg">
      <FilterForm editor={editor} onApply={(filter) => setFilters([...filters, filter])} />
    </DialogButton>
  );
  return (
    <Panel title="Filters" aside={add}>
      <OrderedList
        editor={editor}
        noun="filter"
        items={filters}
        onChange={setFilters}
        summary={(filter) => (
          <Group gap={5}>
            <b>{filter.function}</b> checks the {describeStages(filter)} of{' '}
            <ToolNames editor={editor} tools={filter.tools} />
          </Group>
        )}
        form={
          access && ((filter, onApply) => <FilterForm editor={editor} filter={filter} onApply={onApply} />)
        }
        empty="No filters. One of the project’s functions can inspect, change or refuse arguments and results."
      />
    </Panel>
  );
}
