// Each entity has a slot, a small integer that indexes flat arrays. A later entity takes it over once this one is removed.

/** What a slot needs to know of its entity. */
export interface Slotted {
  readonly id: number;
  readonly slot: number;
}

const FIRST_CAPACITY = 16;

export class Slots<Entity extends Slotted> {
  readonly byId = new Map<number, Entity>();
  readonly #entities: (Entity | undefined)[] = [];
  readonly #free: number[] = [];
  /**
   * A direct-mapped cache of `byId`: an id and its slot, at the id's low bits. A tick looks up hundreds of ids, and in a
   * large world the map and the entity would each be a cache miss. No id is 0.
   */
  #cache = new Uint32Array(2 * FIRST_CAPACITY);

  /** The slot for the next `add`. */
  get next(): number {
    return this.#free.at(-1) ?? this.#entities.length;
  }

  /** The slot must be in use. */
  at(slot: number): Entity {
    return this.#entities[slot] as Entity;
  }

  slotOf(id: number): number | undefined {
    const line = this.#lineOf(id);
    if (this.#cache[line] === id) return this.#cache[line + 1];
    const entity = this.byId.get(id);
    if (entity) this.#remember(entity);
    return entity?.slot;
  }

  add(entity: Entity): void {
    this.byId.set(entity.id, entity);
    this.#entities[entity.slot] = entity;
    this.#free.pop();
    if (2 * this.byId.size > this.#cache.length) this.#cache = new Uint32Array(2 * this.#cache.length);
  }

  delete({ id, slot }: Entity): void {
    this.byId.delete(id);
    this.#entities[slot] = undefined;
    this.#free.push(slot);
    if (this.#cache[this.#lineOf(id)] === id) this.#cache[this.#lineOf(id)] = 0;
  }

  #remember({ id, slot }: Slotted): void {
    this.#cache[this.#lineOf(id)] = id;
    this.#cache[this.#lineOf(id) + 1] = slot;
  }

  #lineOf(id: number): number {
    return (2 * id) & (this.#cache.length - 1);
  }
}
