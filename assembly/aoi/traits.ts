// An entity's options. Entities with equal options share one record, so it stays in the cache and is compared by
// address.

import { HashTable } from '../common/hash-table';
import { allocateZeroed, create, free } from '../common/heap';

/** Farther than any two positions are apart, and its square is still a finite f32. */
const MAX_LEAVE_RANGE: f64 = 4e15;

/** The squared range of an entity that sees nothing: no distance is within it. */
export const BLIND: f32 = -1;

/** The key of no team. */
export const NO_TEAM: u64 = 0;

/** Where a target stands. In the margin, between range and leave range, it is seen if it was seen before. */
export const enum Zone {
  Outside,
  Margin,
  Inside,
}

/** `leaveRange` when it follows the range. */
const UNSET: f64 = -1;
const UNLIMITED: i32 = i32.MAX_VALUE;

/** Options as the wrapper writes them, in this order. NaN stands for one that was not given. */
@unmanaged
export class Options {
  range: f64;
  leaveRange: f64;
  watches: f64;
  visible: f64;
  instance: f64;
  global: f64;
  layers: f64;
  sees: f64;
  maxVisible: f64;
  radius: f64;
  visibleRange: f64;
  team: f64;
  /** 1 in a grid with walls. It is never given. */
  storesView: f64;

  setDefaults(range: f64, storesView: bool): void {
    this.range = range;
    this.leaveRange = UNSET;
    this.watches = 1;
    this.visible = 1;
    this.instance = 0;
    this.global = 0;
    this.layers = u32.MAX_VALUE;
    this.sees = u32.MAX_VALUE;
    this.maxVisible = Infinity;
    this.radius = 0;
    this.visibleRange = Infinity;
    this.team = 0;
    this.storesView = f64(storesView);
  }

  completeFrom(base: Options): void {
    for (let offset: usize = 0; offset < offsetof<Options>(); offset += sizeof<f64>()) {
      if (isNaN(this.at(offset))) store<f64>(changetype<usize>(this) + offset, base.at(offset));
    }
  }

  @inline get areInOrder(): bool {
    return this.leaveRange === UNSET || this.leaveRange >= this.range;
  }

  equals(other: Options): bool {
    let offset: usize = 0;
    while (offset < offsetof<Options>() && this.at(offset) === other.at(offset)) offset += sizeof<f64>();
    return offset === offsetof<Options>();
  }

  digest(): u32 {
    let hash: u64 = 0;
    for (let offset: usize = 0; offset < offsetof<Options>(); offset += sizeof<f64>()) {
      hash = (rotl(hash, 29) ^ reinterpret<u64>(this.at(offset))) * 0x2545f491;
    }
    return u32(hash ^ (hash >> 32));
  }

  @inline private at(offset: usize): f64 {
    return load<f64>(changetype<usize>(this) + offset);
  }
}

/** What follows from a set of options, which are stored right after it. It never changes. */
@unmanaged
export class Traits {
  hash: u32;
  /** The squares of the range and the leave range, or BLIND. */
  inner: f32;
  outer: f32;
  /** 0 if the entity neither watches nor lends its sight to a team. */
  sees: u32;
  /** 0 if the entity is not visible. */
  layers: u32;
  team: u32;
  instance: u32;
  radius: f32;
  /** The square of its `visibleRange`. */
  visibleWithin: f32;
  maxVisible: i32;
  isGlobal: bool;
  /** Whether it gets events. */
  watches: bool;
  /** Whether it has a `radius` or a `visibleRange`. */
  isSized: bool;
  /** Whether it has a `maxVisible`. */
  isCapped: bool;
  /** Whether distance alone does not tell if it is seen, or what it sees. */
  isSelective: bool;
  storesView: bool;
  /** Whether its targets enter or leave anywhere but at the grid's ranges. */
  isIrregular: bool;
  users: u32;

  @inline get options(): Options {
    return changetype<Options>(changetype<usize>(this) + offsetof<Traits>());
  }

  /** A team has one view in each instance. */
  @inline get teamKey(): u64 {
    return this.team === 0 ? NO_TEAM : (u64(this.team) << 32) | this.instance;
  }

  /** 1 if a target of the same instance is seen by range when it is near enough. A teammate is seen anyway, so 0. */
  @inline accepts(target: Traits): i32 {
    return i32((this.sees & target.layers) !== 0) & (i32(this.team === 0) | i32(this.team !== target.team));
  }

  /** The squared distance within which a watcher with this squared range sees the entity. */
  @inline seenWithin(range: f32): f32 {
    return this.isSized ? min(widen(range, this.radius), this.visibleWithin) : range;
  }

  /** The `radius` and `visibleWithin` of the records at two addresses. */
  @inline static sizesOf(first: usize, second: usize): v128 {
    const low = v128.load_zero<u64>(first, offsetof<Traits>('radius'));
    return v128.load_lane<u64>(second, low, 1, offsetof<Traits>('radius'));
  }

  /** Like `seenWithin` for four pairs, from ranges that are not squared. The root of BLIND is NaN, and stays so. */
  @inline static seenWithinEach(range: v128, radius: v128, visibleWithin: v128): v128 {
    const sum = f32x4.add(range, radius);
    return f32x4.pmin(f32x4.mul(sum, sum), visibleWithin);
  }

  /** The zone of a watcher in which the entity is at a squared distance. */
  zoneAt(distance: f32, watcher: Traits): Zone {
    return i32(distance <= this.seenWithin(watcher.outer)) + i32(distance <= this.seenWithin(watcher.inner));
  }

  differsOnlyInRange(other: Traits): bool {
    const hasSameMasks = this.sees === other.sees && this.layers === other.layers;
    const hasSamePlace =
      this.team === other.team && this.instance === other.instance && this.isGlobal === other.isGlobal;
    const hasSameSize = this.radius === other.radius && this.visibleWithin === other.visibleWithin;
    return hasSameMasks && hasSamePlace && hasSameSize && this.storesView === other.storesView;
  }
}

@unmanaged
export class TraitsTable extends HashTable<Traits> {
  /** The grid's own ranges. */
  range: f64;
  leaveRange: f64;
  /** Their squares, in every lane. */
  usualInners: v128;
  usualOuters: v128;
  /** How many of the records are irregular. */
  irregulars: i32;
  /** How many are selective, how many have a team, and how many store their view. */
  selectives: i32;
  teams: i32;
  storers: i32;

  static create(range: f64, leaveRange: f64): TraitsTable {
    const table = create<TraitsTable>();
    table.range = range;
    table.leaveRange = leaveRange;
    table.usualInners = f32x4.splat(squared(range));
    table.usualOuters = f32x4.splat(squared(leaveRange));
    return table;
  }

  /** Finds or makes the record for complete options, and counts one more user of it. */
  acquire(options: Options): Traits {
    this.reserve(1);
    const hash = options.digest();
    let slot = this.home(hash);
    for (let traits = this.at(slot); traits; traits = this.at(slot)) {
      if (options.equals(traits.options)) {
        traits.users++;
        return traits;
      }
      slot = this.after(slot);
    }
    const traits = this.derive(options);
    traits.hash = hash;
    traits.users = 1;
    this.add(traits);
    this.tally(traits, 1);
    return traits;
  }

  release(traits: Traits | null): void {
    if (!traits || --traits.users > 0) return;
    this.tally(traits, -1);
    this.remove(traits);
    free(traits);
  }

  destroy(): void {
    for (let slot = 0; slot < this.capacity; slot++) free(this.at(slot));
    this.clear();
    free(this);
  }

  private tally(traits: Traits, change: i32): void {
    this.irregulars += change * i32(traits.isIrregular);
    this.selectives += change * i32(traits.isSelective);
    this.storers += change * i32(traits.storesView);
    this.teams += change * i32(traits.team !== 0);
  }

  private derive(options: Options): Traits {
    const traits = changetype<Traits>(allocateZeroed(offsetof<Traits>() + offsetof<Options>()));
    memory.copy(changetype<usize>(traits.options), changetype<usize>(options), offsetof<Options>());
    traits.watches = options.watches !== 0;
    traits.team = u32(options.team);
    traits.sees = traits.watches || traits.team !== 0 ? u32(options.sees) : 0;
    traits.layers = options.visible ? u32(options.layers) : 0;
    traits.instance = u32(options.instance);
    traits.maxVisible = i32(min<f64>(options.maxVisible, UNLIMITED));
    traits.isGlobal = options.global !== 0 && traits.layers !== 0;
    traits.radius = traits.isGlobal ? 0 : f32(options.radius);
    traits.visibleWithin = traits.isGlobal ? Infinity : squared(options.visibleRange);
    traits.isSized = traits.radius > 0 || traits.visibleWithin < Infinity;
    const hasMasks = traits.layers !== u32.MAX_VALUE || (traits.sees !== 0 && traits.sees !== u32.MAX_VALUE);
    traits.isSelective = hasMasks || traits.isGlobal || traits.isSized || traits.team !== 0;
    traits.inner = BLIND;
    traits.outer = BLIND;
    if (traits.sees === 0) return traits;
    traits.inner = squared(options.range);
    traits.outer = squared(options.leaveRange === UNSET ? this.leaveRangeFor(options.range) : options.leaveRange);
    traits.isCapped = traits.maxVisible !== UNLIMITED;
    traits.storesView = traits.isCapped || options.storesView !== 0;
    traits.isIrregular =
      !traits.storesView && (traits.inner !== squared(this.range) || traits.outer !== squared(this.leaveRange));
    return traits;
  }

  private leaveRangeFor(range: f64): f64 {
    // A grid of range 0 has no ratio to scale by.
    if (range === this.range || this.range === 0) return max(range, this.leaveRange);
    return max(range, min((range * this.leaveRange) / this.range, MAX_LEAVE_RANGE));
  }
}

/** Adds a radius to a squared range. The root of a rounded square is exact, so this is (range + radius)². */
export function widen(range: f32, radius: f32): f32 {
  if (radius === 0 || range === BLIND) return range;
  const sum = sqrt(range) + radius;
  return sum * sum;
}

function squared(range: f64): f32 {
  return f32(range) * f32(range);
}
