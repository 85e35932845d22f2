// A tree's records, by id. Ids are often the indices of an array, and come in order. While the records of ids 0, 1, 2…
// lie side by side they form the row, where an id gives the address. All other records are in a hash table.

import { HashTable } from '../common/hash-table';
import { create, free } from '../common/heap';
import { Pool } from '../common/pool';
import { DETACHED, Item } from './item';

@unmanaged
export class Items {
  private pool: Pool<Item>;
  private table: HashTable<Item>;
  private rowStart: usize;
  /** A record of the row may since have been freed, or given to another id. */
  private rowLength: u32;
  size: i32;
  /** No id is above this. */
  highestId: u32;

  static create(): Items {
    const items = create<Items>();
    items.pool = create<Pool<Item>>();
    items.table = create<HashTable<Item>>();
    return items;
  }

  /** It must have been cleared. */
  destroy(): void {
    free(this.pool);
    free(this.table);
    free(this);
  }

  clear(): void {
    this.pool.clear();
    this.table.clear();
    this.rowLength = this.size = this.highestId = 0;
  }

  /** Whether every id from 0 to `highestId` is present. */
  @inline get isDense(): bool {
    return this.size > 0 && u32(this.size - 1) === this.highestId;
  }

  @inline private recordAt(id: u32): Item {
    return changetype<Item>(this.rowStart + id * offsetof<Item>());
  }

  @inline private findInRow(id: u32): Item | null {
    return id < this.rowLength && this.recordAt(id).holds(id) ? this.recordAt(id) : null;
  }

  find(id: u32): Item | null {
    const item = this.findInRow(id);
    return item ? item : this.table.find(id);
  }

  /** Every record is in exactly one slot. */
  @inline get slotCount(): i32 {
    return this.rowLength + this.table.capacity;
  }

  at(slot: i32): Item | null {
    return u32(slot) < this.rowLength ? this.findInRow(slot) : this.table.at(slot - this.rowLength);
  }

  reserve(count: i32): void {
    this.pool.reserve(count);
    this.table.reserve(count);
  }

  /** Gives back a table that a batch turned out not to need. */
  trim(): void {
    if (this.table.size === 0) this.table.clear();
  }

  /** Makes the record of a new id, for which room was reserved. It is not yet in a leaf. */
  @inline allocate(id: u32): Item {
    const item = this.pool.take();
    item.id = id;
    item.place = DETACHED;
    if (this.rowLength === 0) this.rowStart = changetype<usize>(item);
    if (id > this.rowLength || item !== this.recordAt(id)) this.table.add(item);
    else if (id === this.rowLength) this.rowLength++;
    this.size++;
    this.highestId = max(this.highestId, id);
    return item;
  }

  /** Forgets an item that is in no leaf. */
  release(item: Item): void {
    if (item !== this.findInRow(item.id)) this.table.remove(item);
    this.pool.give(item);
    this.size--;
  }
}
