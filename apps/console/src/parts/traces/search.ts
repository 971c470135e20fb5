import type { EntryPage } from '@berth/contracts';

const MOST_ROUNDS = 4;
const ENOUGH_ENTRIES = 25;

/** The API gives up on a page after a while. This goes on a few times, so that a rare match needs no clicking. */
export async function searchOn(
  load: (cursor: string | undefined) => Promise<EntryPage>,
  cursor?: string,
): Promise<EntryPage> {
  let page = await load(cursor);
  for (let round = 1; round < MOST_ROUNDS; round++) {
    if (!page.searched_to || !page.next_cursor || page.data.length >= ENOUGH_ENTRIES) break;
    const next = await load(page.next_cursor);
    page = { ...next, data: [...page.data, ...next.data] };
  }
  return page;
}
