import { structuredPatch } from 'diff';

/** Beyond it, a comparison would hold up the page. */
const MOST_EDITS = 2000;

export interface Line {
  sign: string;
  text: string;
  before: number | undefined;
  after: number | undefined;
}

export interface Change {
  name: string;
  kind: 'added' | 'removed' | 'changed';
  /** Nothing if the texts differ too much. */
  hunks: Line[][] | undefined;
}

function hunksOf(before: string, after: string): Line[][] | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  return patch?.hunks.map(({ oldStart, newStart, lines }) =>
    lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => ({
        sign: line.charAt(0),
        text: line.slice(1),
        before: line.startsWith('+') ? undefined : oldStart++,
        after: line.startsWith('-') ? undefined : newStart++,
      })),
  );
}

/** Between two sets of named texts. */
export function changesBetween(before: Record<string, string>, after: Record<string, string>): Change[] {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((name) => old.get(name) !== now.get(name))
    .sort()
    .map((name) => ({
      name,
      kind: old.has(name) ? (now.has(name) ? 'changed' : 'removed') : 'added',
      hunks: hunksOf(old.get(name) ?? '', now.get(name) ?? ''),
    }));
}
