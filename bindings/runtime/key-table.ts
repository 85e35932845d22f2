/** Gives each of the caller's keys a small integer id for a kernel, and reuses those that are given back. */
export class KeyTable<Key> {
  readonly #ids = new Map<Key, number>();
  readonly #keys: (Key | undefined)[] = [];
  readonly #spareIds: number[] = [];

  idOf(key: Key): number | undefined {
    return this.#ids.get(key);
  }

  /** The id that the next `add` will give, so that the kernel can reject it before the table changes. */
  get nextId(): number {
    return this.#spareIds.at(-1) ?? this.#keys.length;
  }

  keyOf(id: number): Key {
    return this.#keys[id] as Key;
  }

  keysOf(ids: ArrayLike<number>): Key[] {
    const keys = new Array<Key>(ids.length);
    for (let index = 0; index < ids.length; index++) keys[index] = this.keyOf(ids[index]);
    return keys;
  }

  /** In the order in which they were added. */
  keys(): Key[] {
    return [...this.#ids.keys()];
  }

  add(key: Key): void {
    const id = this.nextId;
    this.#ids.set(key, id);
    this.#spareIds.pop();
    this.#keys[id] = key;
  }

  delete(id: number): void {
    this.#ids.delete(this.keyOf(id));
    this.#keys[id] = undefined;
    this.#spareIds.push(id);
  }

  clear(): void {
    this.#ids.clear();
    this.#keys.length = 0;
    this.#spareIds.length = 0;
  }
}
