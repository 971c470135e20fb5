import type { Entry, EntryPage } from '@berth/contracts';
import { withChanges } from '../src/display/use-url-query.ts';
import { filtersIn, isFiltered, matchesRunning, NO_FILTERS, queryOf } from '../src/parts/traces/filters.ts';
import { searchFurther } from '../src/parts/traces/search.ts';

const filtersOf = (query: string) => filtersIn(new URLSearchParams(query));

const CALL: Entry = {
  id: 'a',
  trace_id: 't',
  span_id: 'a',
  type: 'tool',
  name: 'tools/call Forecast',
  method: 'tools/call',
  status: 'ok',
  running: true,
  count: 1,
  started_at: '2030-01-01T12:00:00Z',
  duration_ms: 1500,
  server: 'app',
  version: 2,
  tool: 'Forecast',
  caller: 'ada',
  session: null,
  tags: ['slow'],
};

test('filters survive the URL, and clearing them keeps its other parameters', () => {
  const filters = { server: 'app', method: 'a/b &c', status: 'error' };
  const params = new URLSearchParams(String(withChanges(new URLSearchParams('paused=1'), filters)));
  expect(filtersIn(params)).toEqual(filters);
  expect(String(withChanges(params, NO_FILTERS))).toBe('paused=1');
});

test('an unknown status and blank values filter nothing', () => {
  expect(isFiltered(filtersOf('status=great&server=&method=+&last=ever'))).toBe(false);
});

test.each([
  ['kind=function', { type: 'function' }],
  ['kind=sql', { type: 'sql' }],
  ['kind=mcp', { kind: 'mcp' }],
  ['type=mcp', { type: 'mcp' }],
])('%s keeps its meaning', (query, filters) => expect(filtersOf(query)).toEqual(filters));

test('a period is counted back from now', () => {
  expect(queryOf(filtersOf('last=1h'), Date.parse('2030-01-01T12:00:00Z'))).toEqual({
    since: '2030-01-01T11:00:00.000Z',
  });
});

test.each([
  ['', true],
  ['type=tool&server=app&version=2&tag=slow&text=forecast&min_ms=1000', true],
  ['type=log', false],
  ['status=ok', false],
  ['session=s', false],
  ['min_ms=2000', false],
  ['until=2030-01-01T11:00:00Z', false],
])('a running call matches "%s": %s', (query, matches) => {
  expect(matchesRunning(CALL, filtersOf(query))).toBe(matches);
});

test('a search that stops short goes on a few times, and then says how far it got', async () => {
  const load = (cursor = '0'): Promise<EntryPage> =>
    Promise.resolve({
      data: cursor === '1' ? [CALL] : [],
      next_cursor: `${Number(cursor) + 1}`,
      searched_to: `day ${cursor}`,
    });
  expect(await searchFurther(load)).toEqual({ data: [CALL], next_cursor: '4', searched_to: 'day 3' });
});
