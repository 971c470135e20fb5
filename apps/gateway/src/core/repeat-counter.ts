export interface Counted<T> {
  /** The last item that was counted. */
  item: T;
  count: number;
  /** The items were of different kinds, because their group had reached `mostKinds`. */
  mixed: boolean;
}

/**
 * Splits a period's events into first occurrences, which are stored, and repeats, which are counted. Each
 * group has its own limit.
 */
export class RepeatCounter<T> {
  #groups = new Map<string, Map<string | null, Counted<T>>>();

  constructor(private readonly mostKinds: number) {}

  /** True for the first of its kind, which is not counted. */
  add(group: string, kind: string, item: T): boolean {
    const kinds = this.#groups.get(group) ?? new Map<string | null, Counted<T>>();
    this.#groups.set(group, kinds);
    if (!kinds.has(kind) && kinds.size < this.mostKinds) {
      kinds.set(kind, { item, count: 0, mixed: false });
      return true;
    }
    const key = kinds.has(kind) ? kind : null;
    kinds.set(key, { item, count: (kinds.get(key)?.count ?? 0) + 1, mixed: key === null });
    return false;
  }

  drain(): Counted<T>[] {
    const groups = this.#groups;
    this.#groups = new Map();
    return [...groups.values()].flatMap((kinds) => [...kinds.values()]).filter(({ count }) => count > 0);
  }
}
