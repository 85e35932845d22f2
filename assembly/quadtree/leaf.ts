// A leaf: a header, then its items in groups of four, then their layers.

import { DEBUG } from '../common/debug';
import { allocate, tryAllocate } from '../common/heap';
import { LANES } from '../common/lanes';
import { Slice } from '../common/slice';
import { Box, Boxes } from './box';
import { Group, VACANT } from './group';
import { Item } from './item';
import { ALL_LAYERS, Layers } from './layers';
import { Child, isLeaf, LANE_BITS, LEAF_TAG, Place } from './layout';

export const MAX_LEAF_ITEMS: i32 = 32;

/** The bytes of a leaf for every four items: their group and their layers. */
const GROUP_BYTES: i32 = offsetof<Group>() + sizeof<v128>();

/** Some items of a leaf. Bit i stands for item i. */
export type ItemSet = u32;

@unmanaged
export class Leaf {
  /** An item stays here while its centre is inside this box. */
  looseCell: Box;
  place: Place;
  count: i32;
  capacity: i32;
  /** The union of the items' layers. After a bit has gone, `refitLayers` brings it up to date. */
  allLayers: u32;

  /** An empty leaf, to which the caller then appends `count` items. */
  static create(count: i32): Leaf {
    const groups = (count + LANES - 1) / LANES;
    const leaf = changetype<Leaf>(allocate(offsetof<Leaf>() + groups * GROUP_BYTES));
    leaf.count = 0;
    leaf.allLayers = 0;
    leaf.capacity = groups * LANES;
    leaf.groupOf(count - 1).vacateAll();
    v128.store(leaf.layersAddress(leaf.capacity - LANES), i32x4.splat(0));
    return leaf;
  }

  /**
   * A leaf of `count` items from `items[start]`, which is padded to whole vectors, each on all layers. Returns null if
   * memory is short.
   */
  @inline static tryFrom(items: Slice<Item>, start: i32, count: i32, origin: v128): Leaf | null {
    const groups = (count + LANES - 1) >> 2;
    const leaf = changetype<Leaf | null>(tryAllocate(offsetof<Leaf>() + groups * GROUP_BYTES));
    if (!leaf) return null;
    leaf.count = count;
    leaf.allLayers = ALL_LAYERS;
    leaf.capacity = groups * LANES;
    for (let index = 0, group = leaf.firstGroup; index < count; index += LANES, group = group.next) {
      const isUsed = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - index));
      group.fill(items.getVector(start + index), isUsed, changetype<usize>(leaf) + index, origin);
      v128.store(leaf.layersAddress(index), isUsed);
    }
    return leaf;
  }

  @inline static of(child: Child): Leaf {
    assert(isLeaf(child), 'not a leaf');
    return changetype<Leaf>(child & ~LANE_BITS);
  }

  @inline static holding(item: Item): Leaf {
    return changetype<Leaf>(item.place & ~LANE_BITS);
  }

  /** Rounds an item's doubles into its lane. The boxes above it are left as they were. */
  @inline static updateLane(item: Item, origin: v128): void {
    Leaf.holding(item).setBox(item.index, item.boxFrom(origin));
  }

  @inline get asChild(): Child {
    return changetype<usize>(this) + 2 * this.groupCount + LEAF_TAG;
  }

  @inline get groupCount(): i32 {
    return (this.count + LANES - 1) >> 2;
  }

  @inline get firstGroup(): Group {
    return changetype<Group>(changetype<usize>(this) + offsetof<Leaf>());
  }

  @inline groupOf(index: i32): Group {
    if (DEBUG) assert(index < this.capacity, 'no such lane');
    return changetype<Group>(changetype<usize>(this.firstGroup) + (index >> 2) * offsetof<Group>());
  }

  @inline item(index: i32): Item {
    return this.groupOf(index).item(index & 3);
  }

  @inline box(index: i32): Box {
    return this.groupOf(index).box(index & 3);
  }

  @inline setBox(index: i32, box: Box): void {
    this.groupOf(index).setBox(index & 3, box);
  }

  @inline private layersAddress(index: i32): usize {
    if (DEBUG) assert(index < this.capacity, 'no such lane');
    return changetype<usize>(this.firstGroup) + (this.capacity >> 2) * offsetof<Group>() + index * sizeof<u32>();
  }

  @inline layersAt(index: i32): u32 {
    return load<u32>(this.layersAddress(index));
  }

  @inline setLayersAt(index: i32, layers: u32): void {
    store<u32>(this.layersAddress(index), layers);
  }

  /** The layers of the group that begins at `index`. A vacant lane has none. */
  @inline groupLayers(index: i32): v128 {
    return v128.load(this.layersAddress(index));
  }

  /** The items that share a layer with `layers`. */
  itemsOn(layers: u32): ItemSet {
    let items: ItemSet = 0;
    for (let index = 0; index < this.count; index += LANES)
      items |= Layers.lanesOn(this.groupLayers(index), layers) << index;
    return items;
  }

  uniteLayers(): u32 {
    let layers = i32x4.splat(0);
    for (let index = 0; index < this.count; index += LANES) layers = v128.or(layers, this.groupLayers(index));
    return Layers.union(layers);
  }

  private put(index: i32, item: Item, box: Box, layers: u32): void {
    this.setLayersAt(index, layers);
    this.groupOf(index).setItem(index & 3, item);
    this.setBox(index, box);
    item.place = changetype<usize>(this) + index;
  }

  append(item: Item, box: Box, layers: u32): void {
    this.allLayers |= layers;
    this.put(this.count++, item, box, layers);
  }

  appendAll(other: Leaf): void {
    for (let index = 0; index < other.count; index++)
      this.append(other.item(index), other.box(index), other.layersAt(index));
  }

  removeAt(index: i32): void {
    const last = --this.count;
    this.put(index, this.item(last), this.box(last), this.layersAt(last));
    this.setLayersAt(last, 0);
    this.groupOf(last).setItem(last & 3, VACANT);
    this.setBox(last, Boxes.empty());
  }

  get bounds(): Box {
    let group = this.firstGroup;
    let minX = group.minX;
    let minY = group.minY;
    let maxX = group.maxX;
    let maxY = group.maxY;
    for (let rest = this.groupCount; rest > 1; rest--) {
      group = group.next;
      minX = f32x4.pmin(minX, group.minX);
      minY = f32x4.pmin(minY, group.minY);
      maxX = f32x4.pmax(maxX, group.maxX);
      maxY = f32x4.pmax(maxY, group.maxY);
    }
    return Boxes.ofColumns(minX, minY, maxX, maxY);
  }
}
