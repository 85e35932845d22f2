import type { Viewer } from './viewer.ts';

/** A cache line of references. */
const ROW = 8;

/**
 * The players who see each entity, its own included, by the entity's slot. Most entities have a few, which stand in a
 * row of one flat array. An entity with more overflows into a set, so that a change never costs a long search.
 */
export class Watchers {
  /** Each row is filled from its start. */
  readonly #rows: (Viewer | undefined)[] = [];
  /** The row of an entity that is in here is empty. */
  readonly #overflows = new Map<number, Set<Viewer>>();

  /** In a new array. */
  of(slot: number): Viewer[] {
    const end = this.#endOf(slot);
    if (end > ROW * slot) return this.#rows.slice(ROW * slot, end) as Viewer[];
    const overflow = this.#overflows.get(slot);
    return overflow ? [...overflow] : [];
  }

  /** The viewer must be new to the entity. */
  add(slot: number, viewer: Viewer): void {
    const end = this.#endOf(slot);
    const overflow = end === ROW * slot ? this.#overflows.get(slot) : undefined;
    if (overflow) {
      overflow.add(viewer);
    } else if (end < ROW * (slot + 1)) {
      this.#rows[end] = viewer;
    } else {
      const viewers = new Set(this.of(slot)).add(viewer);
      this.clear(slot);
      this.#overflows.set(slot, viewers);
    }
  }

  delete(slot: number, viewer: Viewer): void {
    const rows = this.#rows;
    const end = this.#endOf(slot);
    for (let at = ROW * slot; at < end; at++) {
      if (rows[at] !== viewer) continue;
      rows[at] = rows[end - 1];
      rows[end - 1] = undefined;
      return;
    }
    const overflow = this.#overflows.get(slot);
    // It goes back to a row only at half of one, so that it does not change at every other event.
    if (!overflow?.delete(viewer) || overflow.size > ROW / 2) return;
    this.#overflows.delete(slot);
    for (const other of overflow) this.add(slot, other);
  }

  clear(slot: number): void {
    this.#rows.fill(undefined, ROW * slot, this.#endOf(slot));
    this.#overflows.delete(slot);
  }

  /** Where the filled part of a row ends. It makes the row if there is none yet. */
  #endOf(slot: number): number {
    const rows = this.#rows;
    const limit = ROW * (slot + 1);
    while (rows.length < limit) rows.push(undefined);
    let end = ROW * slot;
    while (end < limit && rows[end] !== undefined) end++;
    return end;
  }
}
