export interface Entry {
  /** The process that wrote it. */
  writer: string;
  /** Both are undefined in what a process writes between calls. */
  caller?: string;
  mark?: string;
}

/** Leaves out the entries that a full disk cut short. */
export const entriesOf = (journal: string): Entry[] =>
  Array.from(journal.matchAll(/<(\w+)(?::(\w+):([\w-]+))?>/g), ([, writer = '', caller, mark]) => ({
    writer,
    caller,
    mark,
  }));

/** In order, once for each unbroken run of entries. */
export const writersOf = (entries: Entry[]) =>
  entries.map(({ writer }) => writer).filter((writer, index, all) => writer !== all[index - 1]);

export function checkJournal(owner: string, entries: Entry[], acknowledged: string[]): string[] {
  const returned = writersOf(entries).filter((writer, index, all) => all.indexOf(writer) < index);
  const found = [...new Set(returned)].map(
    (writer) => `the volume of ${owner} had two writers: ${writer} wrote after its successor`,
  );
  const stored = new Set<string>();
  for (const { caller, mark } of entries) {
    if (!mark) continue;
    if (caller !== owner) found.push(`${mark} of ${caller} is in the volume of ${owner}`);
    if (stored.has(mark)) found.push(`${mark} ran twice`);
    stored.add(mark);
  }
  return [...found, ...acknowledged.filter((mark) => !stored.has(mark)).map((mark) => `${mark} was lost`)];
}
