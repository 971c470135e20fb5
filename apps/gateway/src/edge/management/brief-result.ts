import { isJsonObject } from '@berth/contracts';
import { isExactNumber } from '@berth/exact-json';

const MOST_ITEMS = 40;
const LONGEST_TEXT = 2000;
/** Never shortened: a page has its own limit, every warning matters, and a person must see all that they approve. */
const WHOLE_LISTS = new Set(['data', 'warnings']);
const WHOLE_VALUES = new Set(['remote_change', 'settings', 'definition']);
/** These lists are chronological, so their middle is cut and both ends are kept. */
const IN_TIME_ORDER = new Set(['logs', 'spans', 'steps', 'events']);

const IN_DETAIL = 'Ask again with detail: true for all of it.';
const IN_SERVER = 'get_server with detail: true has every tool.';

/** The tools whose results grow with what a project holds, and how to get what is cut from them. */
export const BRIEF_TOOLS = new Map([
  ...['list_servers', 'get_server', 'get_logs', 'get_trace', 'get_task'].map(
    (name) => [name, IN_DETAIL] as const,
  ),
  ...['deploy_server', 'edit_source', 'rollback_server'].map((name) => [name, IN_SERVER] as const),
]);

export const takesDetail = (tool: string) => BRIEF_TOOLS.get(tool) === IN_DETAIL;

/** Shortens long lists and texts, and names what it cut. Scrub the result first, because a cut could split a secret. */
export function briefResult(result: object, remedy: string): object {
  const cut = new Set<string>();
  const brief = (value: unknown, name: string): unknown => {
    if (WHOLE_VALUES.has(name) || isExactNumber(value)) return value;
    if (typeof value === 'string' && value.length > LONGEST_TEXT) {
      cut.add(`${name} (the first ${LONGEST_TEXT} characters)`);
      return `${value.slice(0, LONGEST_TEXT).toWellFormed()}…`;
    }
    if (isJsonObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, brief(each, key)]));
    if (!Array.isArray(value)) return value;
    const extra = WHOLE_LISTS.has(name) ? 0 : Math.max(0, value.length - MOST_ITEMS);
    if (extra > 0) cut.add(`${name} (${MOST_ITEMS} of ${value.length})`);
    const kept = value.toSpliced(IN_TIME_ORDER.has(name) ? MOST_ITEMS / 2 : MOST_ITEMS, extra);
    return kept.map((item) => brief(item, name));
  };
  const shown = brief(result, '') as object;
  return cut.size > 0 ? { ...shown, shortened: `${[...cut].slice(0, 10).join(', ')}. ${remedy}` } : shown;
}
