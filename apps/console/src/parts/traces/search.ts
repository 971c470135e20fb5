import type { EntryPage, Page } from '@berth/contracts';

type SearchPage<Item> = Page<Item> & Pick<EntryPage, 'searched_to'>;

const MOST_ROUNDS = 4;
const ENOUGH_ENTRIES = 25;

/** The API gives up on a page after a while. This goes on a few times, so that a rare match needs no clicking. */
export async function searchFurther<Item>(
  load: (cursor: string | undefined) => Promise<SearchPage<Item>>,
  cursor?: string,
): Promise<SearchPage<Item>> {
  let page = await load(cursor);
  for (let round = 1; round < MOST_ROUNDS; round++) {
    if (!page.searched_to || !page.next_cursor || page.data.length >= ENOUGH_ENTRIES) break;
    const next = await load(page.next_cursor);
    page = { ...next, data: [...page.data, ...next.data] };
  }
  return page;
}
