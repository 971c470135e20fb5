import type { EntryPage } from '@berth/contracts';
import { Box, Button, Group, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowUp, IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import { isUnanswered } from '../../api/errors.ts';
import { PlainButton } from '../../display/buttons.tsx';
import { formatTime } from '../../display/format.ts';
import { ProseLink } from '../../display/links.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded, RefreshFailed } from '../../display/query-states.tsx';
import { Sheet } from '../../display/sheet.tsx';
import { ErrorText, Hint } from '../../display/text.tsx';
import { useReading } from '../../display/use-reading.ts';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { type FilterChanges, filtersIn, isFiltered } from '../../parts/traces/filters.ts';
import { ALL_REQUESTS, VIEWS } from '../../parts/traces/views.ts';
import { useProject } from '../../session/project-scope.tsx';
import { EntryTable } from './entry-table.tsx';
import { FilterBar } from './filter-bar.tsx';
import { NoMatches, NoneOfType, NoTracesYet } from './no-entries.tsx';
import { TypeTabs } from './type-tabs.tsx';
import { useLiveEntries } from './use-live-entries.ts';

const TAIL_COLORS = {
  Live: 'var(--green)',
  Holding: 'var(--amber)',
  Paused: 'var(--slate)',
  Offline: 'var(--red)',
  Failing: 'var(--red)',
};

function TailState({ state }: { state: keyof typeof TAIL_COLORS }) {
  const color = TAIL_COLORS[state];
  return (
    <Group role="status" aria-label="Updates" gap={8} fz="xs" fw={500} c="dimmed">
      <Box
        w={7}
        h={7}
        bdrs="50%"
        bg={color}
        style={{ boxShadow: `0 0 0 3px color-mix(in srgb, ${color} 20%, transparent)` }}
      />
      {state}
    </Group>
  );
}

export function TraceListPage() {
  const project = useProject();
  const url = useUrlQuery();
  const filters = filtersIn(url.params);
  const view = filters.type ? VIEWS[filters.type] : ALL_REQUESTS;
  useDocumentTitle(`${view.title} · ${project.tenant.slug}/${project.slug} · Berth`);
  // The type is written out, so that clearing an earlier URL's `kind` does not leave the view.
  const filter = (changes: FilterChanges) => url.change({ type: filters.type, ...changes });
  const isPaused = url.params.has('paused');
  const setPaused = (paused: boolean) => url.change({ paused: paused ? '1' : undefined }, IN_PLACE);

  const { isReading, topRef, listProps } = useReading();
  const { shown, entries, isHeld, catchUp, unseen, hasMoreUnseen, pollError } = useLiveEntries(
    filters,
    isPaused,
    isReading,
  );
  const failure = pollError && (isUnanswered(pollError) ? 'Offline' : 'Failing');
  const PauseIcon = isPaused ? IconPlayerPlayFilled : IconPlayerPauseFilled;
  const loadOlder = () => {
    setPaused(true);
    void shown.fetchNextPage();
  };

  function content({ pages }: { pages: EntryPage[] }) {
    const searchedTo = shown.hasNextPage && pages.at(-1)?.searched_to;
    if (entries.length === 0 && !shown.hasNextPage) {
      if (isFiltered(filters)) return <NoMatches isPartial={false} />;
      return filters.type ? <NoneOfType view={view} /> : <NoTracesYet />;
    }
    return (
      <>
        {entries.length === 0 ? (
          <NoMatches isPartial />
        ) : (
          <EntryTable type={filters.type} entries={entries} onFilter={filter} />
        )}
        <Group h={48} px="md" justify="space-between" wrap="nowrap">
          <Hint>
            {entries.length.toLocaleString()} {entries.length === 1 ? 'entry' : 'entries'}
            {searchedTo && `, searched back to ${formatTime(searchedTo)}`}
          </Hint>
          {shown.isFetchNextPageError && <ErrorText>{shown.error.message}</ErrorText>}
          {shown.hasNextPage && (
            <PlainButton loading={shown.isFetchingNextPage} onClick={loadOlder}>
              {searchedTo ? 'Keep searching' : 'Load older'}
            </PlainButton>
          )}
        </Group>
      </>
    );
  }

  return (
    <Stack gap="sm">
      <Group gap="sm" wrap="nowrap" h={34}>
        <Title order={1} mr={4} lineClamp={1}>
          {view.title}
        </Title>
        <TailState state={failure ?? (isPaused ? 'Paused' : isHeld ? 'Holding' : 'Live')} />
        <Group gap="xs" ml="auto" wrap="nowrap">
          {unseen > 0 && (
            <Button variant="light" size="xs" leftSection={<IconArrowUp size={14} />} onClick={catchUp}>
              {`${unseen}${hasMoreUnseen ? '+' : ''} new`}
            </Button>
          )}
          <PlainButton leftSection={<PauseIcon size={13} />} onClick={() => setPaused(!isPaused)}>
            {isPaused ? 'Resume' : 'Pause'}
          </PlainButton>
        </Group>
      </Group>
      <TypeTabs filters={filters} />
      <div ref={topRef}>
        <FilterBar filters={filters} entries={entries} onChange={filter} />
      </div>
      {filters.type === 'refusal' && (
        <Hint>
          A caller who is refused before being known, as with a missing or wrong token, leaves no trace. Those
          are in{' '}
          <ProseLink to={`${paths.audit(project.tenant.id)}?action=access.refuse`}>the audit log</ProseLink>.
        </Hint>
      )}
      {pollError && shown.data && <RefreshFailed error={pollError} />}
      <Sheet {...listProps}>
        <Loaded what="traces" query={shown}>
          {content}
        </Loaded>
      </Sheet>
    </Stack>
  );
}
