import { Group, Stack } from '@mantine/core';
import { PlainButton } from '../../display/buttons.tsx';
import { Segments } from '../../display/segments.tsx';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { Choice } from '../../forms/choice.tsx';
import { SearchField } from '../../forms/search-field.tsx';
import { ServerChoice } from '../../parts/servers/server-choice.tsx';
import { useToolNames } from '../../parts/servers/use-server.ts';
import { TASK_STATE_NAMES, TASK_STATES } from '../../parts/tasks/states.ts';
import { FilterChips, PeriodChoice } from '../../parts/traces/filter-fields.tsx';
import { filtersIn, NO_FILTERS } from '../../parts/traces/filters.ts';
import { useProject } from '../../session/project-scope.tsx';

const STATE_OPTIONS = [
  { value: 'all', label: 'All' },
  ...TASK_STATE_NAMES.map((value) => ({ value, label: TASK_STATES[value].label })),
];

/** They are in the URL, under the same names as in the list of traces. */
export function useTaskFilters() {
  const url = useUrlQuery();
  const { text, server, tool, caller, last, since, until } = filtersIn(url.params);
  const filters = {
    text,
    server,
    tool,
    caller,
    last,
    since,
    until,
    status: url.oneOf('status', TASK_STATE_NAMES),
  };
  return { filters, isFiltered: Object.values(filters).some(Boolean), change: url.change };
}

export function TaskFilters() {
  const { filters, isFiltered, change } = useTaskFilters();
  const latest = useProject().api.useQuery('GET /v1/projects/:pid/tasks', { query: { limit: 200 } });
  const tasks = latest.data?.data ?? [];
  const tools = useToolNames(filters.server);
  return (
    <Stack role="search" aria-label="Filters" gap="xs">
      <Group gap="xs">
        <SearchField
          placeholder="Search input, output and steps"
          value={filters.text ?? ''}
          onChange={(text) => change({ text })}
        />
        <ServerChoice />
        <Choice
          label="Tool"
          value={filters.tool}
          options={[...tools, ...tasks.map(({ tool }) => tool)]}
          onChange={(tool) => change({ tool })}
        />
        <Choice
          label="Caller"
          value={filters.caller}
          options={tasks.map(({ caller }) => caller)}
          onChange={(caller) => change({ caller })}
        />
        <PeriodChoice filters={filters} onChange={change} />
        <PlainButton disabled={!isFiltered} onClick={() => change(NO_FILTERS)}>
          Clear
        </PlainButton>
      </Group>
      <Group>
        <Segments
          label="State"
          data={STATE_OPTIONS}
          value={filters.status ?? 'all'}
          onChange={(chosen) => change({ status: chosen === 'all' ? undefined : chosen })}
        />
      </Group>
      <FilterChips names={['since', 'until']} filters={filters} onChange={change} />
    </Stack>
  );
}
