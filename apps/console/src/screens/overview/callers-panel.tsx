import type { CallerUsage, ChartQuery } from '@berth/contracts';
import { PlainButton } from '../../display/buttons.tsx';
import { type Columns, DataTable } from '../../display/data-table.tsx';
import { TextLink } from '../../display/links.tsx';
import { Panel } from '../../display/panel.tsx';
import { withQuery } from '../../display/paths.ts';
import { saveFile } from '../../display/save-file.ts';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';

export function CallersPanel({ callers, query }: { callers: CallerUsage[]; query: ChartQuery }) {
  const { api } = useProject();
  const download = useAction({
    async mutationFn() {
      const response = await api.raw('GET /v1/projects/:pid/charts/export', { query });
      saveFile(await response.blob(), `berth-usage-${query.range}.csv`);
    },
  });
  const { range, server, tool } = query;
  const columns: Columns<CallerUsage> = {
    Caller: ({ id, name }) => (
      <TextLink to={withQuery('', { range, server, tool, caller: id })} fw={550}>
        {name}
      </TextLink>
    ),
    Calls: { cell: ({ calls }) => calls.toLocaleString(), isNumber: true },
    Errors: { cell: ({ errors }) => errors.toLocaleString(), isNumber: true },
    Refused: { cell: ({ refused }) => refused.toLocaleString(), isNumber: true, isMinor: true },
  };
  const aside = (
    <PlainButton loading={download.isPending} onClick={() => download.mutate()}>
      Download all as CSV
    </PlainButton>
  );
  return (
    <Panel title="Busiest callers" aside={aside}>
      <ProblemAlert problem={download.error?.message} />
      <DataTable name="Busiest callers" columns={columns} rows={callers} empty="No calls in this range." />
    </Panel>
  );
}
