import type { SqlResult } from '@berth/contracts';
import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { getHotkeyHandler, useInputState } from '@mantine/hooks';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { countOf } from '../../display/format.ts';
import { BackLink } from '../../display/links.tsx';
import { Notice } from '../../display/notice.tsx';
import { Page } from '../../display/page.tsx';
import { Panel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';
import { ResultGrid } from './result-grid.tsx';
import { runStatement } from './run-statement.ts';

const MOST_SHOWN = 500;

function Result({ result: { rows, row_count, columns } }: { result: SqlResult }) {
  const [first] = rows;
  const note = rows.length > MOST_SHOWN ? `The first ${MOST_SHOWN} of ` : '';
  return (
    <Panel title="Result" aside={first && note + countOf(rows.length, 'row')}>
      {first ? (
        <ResultGrid
          name="Result"
          columns={(columns ?? Object.keys(first)).map((name) => ({ name }))}
          rows={rows.slice(0, MOST_SHOWN)}
        />
      ) : (
        <Text role="status" p="md" size="sm">
          {row_count > 0 ? `Done. ${countOf(row_count, 'row')} changed.` : 'Done. No rows.'}
        </Text>
      )}
    </Panel>
  );
}

/** The statement is not part of the URL: it may hold values, and a link must not be able to propose one. */
export function SqlPage() {
  const { api, paths } = useProject();
  const [query, setQuery] = useInputState('');
  const { mutate, data, error, isPending } = useAction({
    mutationFn: () => runStatement(api, query),
  });
  const run = () => {
    if (query.trim()) mutate();
  };
  return (
    <Stack gap={6}>
      <BackLink to={paths.data}>Back to tables</BackLink>
      <Page
        title="Run SQL"
        description="One PostgreSQL statement, with the rights of the project’s code. A change cannot be undone."
        isWide
      >
        <Textarea
          aria-label="Statement"
          placeholder="SELECT * FROM notes LIMIT 10"
          rows={6}
          resize="vertical"
          autoFocus
          spellCheck={false}
          autoCapitalize="none"
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: '0.8125rem' } }}
          value={query}
          onChange={setQuery}
          onKeyDown={getHotkeyHandler([['mod+Enter', run]])}
        />
        <Group gap="sm">
          <Button
            size="xs"
            leftSection={<IconPlayerPlayFilled size={13} />}
            disabled={!query.trim()}
            loading={isPending}
            onClick={run}
          >
            Run
          </Button>
          <Hint>Or press Ctrl+Enter, or ⌘+Enter</Hint>
        </Group>
        <ProblemAlert problem={error?.message} />
        {data?.rows && <Result result={data} />}
        {data && !data.rows && (
          <Notice tone="warning" title="The statement ran, though Berth’s reply was lost.">
            It changed or returned {countOf(data.row_count, 'row')}.
          </Notice>
        )}
      </Page>
    </Stack>
  );
}
