import type { QueryOf } from '@berth/api-client';
import type { Entry, EntryPage } from '@berth/contracts';
import {
  infiniteQueryOptions,
  queryOptions,
  useInfiniteQuery,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { type EntryFilters, isOfKind, matchesRunning, queryOf } from '../../parts/traces/filters.ts';
import { searchFurther } from '../../parts/traces/search.ts';
import { useProject } from '../../session/project-scope.tsx';

const POLL_MS = 1000;
/** A search that reads far back is too costly to repeat every second. */
const SEARCH_POLL_MS = 10_000;

/**
 * The newest page is always polled, and what is shown follows it unless it is paused or being read. Older
 * pages continue from what is shown, so they leave no gap however much has arrived since.
 */
export function useLiveEntries(filters: EntryFilters, isPaused: boolean, isReading: boolean) {
  const { api, id } = useProject();
  const client = useQueryClient();

  async function load(from?: string): Promise<EntryPage & { wasLong: boolean }> {
    // The filters come from the URL, and it is the API that checks them.
    const query = queryOf(filters) as QueryOf<'GET /v1/projects/:pid/entries'>;
    let wasLong = false;
    const page = await searchFurther(async (cursor) => {
      const found = await api.send('GET /v1/projects/:pid/entries', { query: { ...query, cursor } });
      wasLong ||= found.searched_to !== null;
      return found;
    }, from);
    return { ...page, wasLong, data: page.data.filter((entry) => isOfKind(entry, filters)) };
  }

  // Running calls are part of the newest page, so that they too stay still while it is held.
  async function loadNewest() {
    const [page, calls] = await Promise.all([load(), api.send('GET /v1/projects/:pid/calls')]);
    const ended = new Set(page.data.map(({ span_id }) => span_id));
    const running = calls.data.filter((call) => !ended.has(call.span_id) && matchesRunning(call, filters));
    return { ...page, data: [...running, ...page.data] };
  }

  const newestOptions = queryOptions({
    queryKey: ['projects', id, 'newest-entries', filters],
    queryFn: loadNewest,
  });
  const shownOptions = infiniteQueryOptions({
    queryKey: ['projects', id, 'shown-entries', filters],
    queryFn: ({ pageParam: cursor }) => (cursor ? load(cursor) : client.fetchQuery(newestOptions)),
    initialPageParam: '',
    getNextPageParam: (page) => page.next_cursor,
    staleTime: Infinity,
    // On coming back, the pointer may be resting on the list, and would hold rows of long ago.
    gcTime: isPaused ? undefined : 0,
    retry: false,
  });
  const newest = useQuery({
    ...newestOptions,
    refetchInterval: ({ state }) => (state.data?.wasLong ? SEARCH_POLL_MS : POLL_MS),
  });
  const shown = useInfiniteQuery(shownOptions);

  const entries = shown.data?.pages.flatMap(({ data }) => data) ?? [];
  // An empty list has no row that could move.
  const isHeld = isPaused || (isReading && entries.length > 0);

  const catchUp = () => {
    if (newest.data) client.setQueryData(shownOptions.queryKey, { pages: [newest.data], pageParams: [''] });
  };
  const follow = useEffectEvent(catchUp);
  const isFollowing = !isHeld && !shown.isFetching;
  useEffect(() => {
    if (isFollowing) follow();
  }, [isFollowing, newest.data]);

  const seen = new Set(entries.map(keyOf));
  const polled = newest.data?.data ?? [];
  const unseen = isHeld ? polled.filter((entry) => !seen.has(keyOf(entry))).length : 0;
  return {
    shown,
    entries,
    isHeld,
    catchUp,
    unseen,
    /** The newest page holds nothing but unseen entries, so more may lie behind it. */
    hasMoreUnseen: unseen === polled.length && Boolean(newest.data?.next_cursor),
    pollError: newest.error,
  };
}

/** A call that has ended is news, even if it was seen running. */
export const keyOf = ({ id, running }: Entry) => (running ? `running ${id}` : id);
