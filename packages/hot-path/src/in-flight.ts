/**
 * A map for what lives as long as a call. V8 links each of a `Map`'s outgrown tables to the next, so once one is
 * old, all that passes through the map survives until a full collection. Here, only empty boxes do.
 */
export class InFlight<K extends string | number, V> {
  readonly #boxes = new Map<K, { value: V | undefined }>();

  get size(): number {
    return this.#boxes.size;
  }

  get(key: K): V | undefined {
    return this.#boxes.get(key)?.value;
  }

  set(key: K, value: V): void {
    const box = this.#boxes.get(key);
    if (box) box.value = value;
    else this.#boxes.set(key, { value });
  }

  delete(key: K): boolean {
    const box = this.#boxes.get(key);
    if (box) box.value = undefined;
    return this.#boxes.delete(key);
  }

  keys(): MapIterator<K> {
    return this.#boxes.keys();
  }

  values(): V[] {
    return Array.from(this.#boxes.values(), ({ value }) => value as V);
  }
}
