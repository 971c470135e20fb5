import { LRUCache } from 'lru-cache';
import type { Bus } from './bus.ts';
import { Changes, MAX_AGE_MS } from './changes.ts';

interface Entry<V> {
  /** A promise, so that callers share a load, and a change also discards one that is under way. */
  value: Promise<V | undefined>;
  loaded?: V;
  subjects: readonly string[];
}

export interface CacheOptions<V> {
  max: number;
  /** The subjects of the changes that make a value stale, besides its key. */
  dependsOn?: (value: V) => readonly string[];
}

/** A loading entry depends on every subject, since its dependencies are not known yet. */
const ANYTHING = '';

/** A cache of database reads. When any node announces a change, every node drops the affected entries. */
export class CoherentCache<V> {
  readonly #entries: LRUCache<string, Entry<V>>;
  readonly #keysBySubject = new Map<string, Set<string>>();

  /** `load` gives undefined for what does not exist. That is not cached, since anyone can invent such keys. */
  constructor(
    private readonly changes: Changes,
    private readonly options: CacheOptions<V>,
    private readonly load: (key: string) => Promise<V | undefined>,
  ) {
    this.#entries = new LRUCache({
      max: options.max,
      ttl: MAX_AGE_MS,
      ttlResolution: 1000,
      dispose: (entry, key) => this.#index(key, entry, []),
    });
    changes.listen((subject) => (subject === undefined ? this.#entries.clear() : this.#drop(subject)));
  }

  /** A cache with a topic of its own. */
  static async open<V>(
    bus: Bus,
    { name, ...options }: CacheOptions<V> & { name: string },
    load: (key: string) => Promise<V | undefined>,
  ): Promise<CoherentCache<V>> {
    return new CoherentCache(await Changes.open(bus, name), options, load);
  }

  get(key: string): Promise<V | undefined> {
    if (!this.changes.current) return this.load(key);
    const cached = this.#entries.get(key);
    if (cached) return cached.value;

    const { dependsOn } = this.options;
    const entry: Entry<V> = { value: this.load(key), subjects: [] };
    const settle = (value?: V) => {
      if (this.#entries.peek(key) !== entry) return;
      entry.loaded = value;
      if (value === undefined) this.#entries.delete(key);
      else this.#index(key, entry, dependsOn?.(value) ?? []);
    };
    entry.value.then(settle, () => settle());
    this.#entries.set(key, entry);
    if (dependsOn) this.#index(key, entry, [ANYTHING]);
    return entry.value;
  }

  /** What `get` would resolve to, if that is known without waiting. */
  loaded(key: string): V | undefined {
    return this.changes.current ? this.#entries.get(key)?.loaded : undefined;
  }

  /** Call it after the change has committed. */
  invalidate(key: string): Promise<void> {
    return this.changes.announce(key);
  }

  #drop(subject: string): void {
    const keysOf = (name: string) => this.#keysBySubject.get(name) ?? [];
    for (const key of [subject, ...keysOf(subject), ...keysOf(ANYTHING)]) this.#entries.delete(key);
  }

  #index(key: string, entry: Entry<V>, subjects: readonly string[]): void {
    for (const subject of entry.subjects) {
      const keys = this.#keysBySubject.get(subject);
      if (keys?.delete(key) && keys.size === 0) this.#keysBySubject.delete(subject);
    }
    entry.subjects = subjects;
    for (const subject of subjects)
      this.#keysBySubject.set(subject, (this.#keysBySubject.get(subject) ?? new Set()).add(key));
  }
}
