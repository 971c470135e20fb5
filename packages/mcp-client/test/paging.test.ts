import { McpError } from '@berth/mcp/runtime';
import { readList } from '../src/protocol/paging.ts';

type Page = [names: string, nextCursor?: unknown];

async function namesFrom(pageAt: (count: number, cursor: unknown) => Page): Promise<string> {
  let count = 0;
  const tools = await readList('tools/list', async ({ cursor }) => {
    const [names, nextCursor] = pageAt(count++, cursor);
    return { tools: names.split('').map((name) => ({ name })), nextCursor };
  });
  return tools.map(({ name }) => name).join('');
}

test.each<[string, (count: number, cursor: unknown) => Page]>([
  ['ignores its own cursor', () => ['abc', 'next']],
  ['goes round in a circle', (count) => ['abc'[count % 3]!, String((count + 1) % 3)]],
  ['has a new cursor for the same page', (count) => ['abc', String(count)]],
  ['has one cursor for all its pages', (count) => ['abc'[count] ?? '', 'scroll']],
  ['goes on with empty pages', (count) => ['abc'[count] ?? '', String(count)]],
  ['has many empty pages in between', (count) => (count === 50 ? ['c'] : [count ? '' : 'ab', String(count)])],
  ['has pages that overlap', (count) => (count ? ['bc', null] : ['ab', '1'])],
  ['repeats an item in a page', () => ['abac']],
  ['has a cursor of 0', (_count, cursor) => (cursor === 0 ? ['c'] : ['ab', 0])],
  ['has an empty cursor that leads on', (_count, cursor) => (cursor === '' ? ['c'] : ['ab', ''])],
  ['ends with an empty cursor', () => ['abc', '']],
  [
    'refuses the empty cursor that it ends with',
    (count) => {
      if (count) throw new McpError(-32_602, 'Invalid cursor');
      return ['abc', ''];
    },
  ],
])('each item is listed once if the server %s', async (_name, pageAt) => {
  expect(await namesFrom(pageAt)).toBe('abc');
});

test('a list that always has more is refused', async () => {
  await expect(namesFrom((count) => [String.fromCharCode(count), count])).rejects.toThrow('does not end');
});
