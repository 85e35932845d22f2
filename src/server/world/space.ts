// Where everything is: the entities, and the two indexes that follow them. Both are brought up to date in batches, and
// the quadtree only when it is asked something.

import { Grid } from '../../../bindings/aoi/grid.ts';
import { encodeOptions } from '../../../bindings/aoi/options.ts';
import { type AoiEntityOptions, type AoiEvents, type AoiOptions, Quadtree } from '../../../bindings/index.ts';
import type { EntityCore } from './entity-core.ts';
import { Reveals } from './reveals.ts';
import { Slots } from './slots.ts';
import { Walkers } from './walkers.ts';

const MAX_ID = 0xffff_ffff;

export class Space<State> {
  readonly slots = new Slots<EntityCore<State>>();
  readonly cores: ReadonlyMap<number, EntityCore<State>> = this.slots.byId;
  readonly walkers: Walkers<EntityCore<State>>;
  readonly reveals: Reveals;
  /** The id that was given out last. */
  lastId = 0;
  readonly #aoi: Grid;
  readonly #tree = new Quadtree();
  readonly #staleInAoi: EntityCore<State>[] = [];
  readonly #staleInTree = new Set<EntityCore<State>>();
  #ids = new Uint32Array(0);
  #coordinates = new Float64Array(0);
  /** The tick at which the quadtree last took in the walkers. */
  #treeTick = 0;

  constructor(method: string, options: AoiOptions, tickRate: number) {
    this.#aoi = new Grid(method, options);
    this.walkers = new Walkers(method, this.slots, tickRate);
    this.reveals = new Reveals(this.#aoi);
  }

  /** The id for the next `add`. */
  nextId(): number {
    let id = this.lastId;
    do id = (id % MAX_ID) + 1;
    while (this.cores.has(id));
    return id;
  }

  add(method: string, core: EntityCore<State>, sight: AoiEntityOptions): void {
    this.#aoi.add(method, core.id, core.x, core.y, encodeOptions(method, sight));
    this.slots.add(core);
    this.lastId = core.id;
    this.place(core, core.x, core.y);
  }

  remove(core: EntityCore<State>): void {
    this.place(core, core.x, core.y);
    core.isRemoved = true;
    this.slots.delete(core);
    this.reveals.forget('Entity.remove', core.id);
    this.#aoi.delete('Entity.remove', core.id);
    this.#tree.delete(core.id);
    this.#staleInTree.delete(core);
  }

  /** Puts an entity at a point, and ends its walk. */
  place(core: EntityCore<State>, x: number, y: number): void {
    core.standAt(x, y);
    if (!core.isStaleInAoi) this.#staleInAoi.push(core);
    if (!core.isStaleInTree) this.#staleInTree.add(core);
    core.isStaleInAoi = core.isStaleInTree = true;
  }

  /** Changes the options that are given. */
  setSight(method: string, core: EntityCore<State>, changes: AoiEntityOptions): void {
    this.#aoi.configure(method, core.id, encodeOptions(method, changes));
    core.noteSight(changes);
  }

  /** The ids that a player's entity saw at the last tick. */
  visibleTo(method: string, id: number): number[] {
    return this.#aoi.visibleTo(method, id);
  }

  /** Who entered and left whose view since the last call. */
  tickAoi(): AoiEvents {
    const walking = this.walkers.gather();
    this.#aoi.moveMany('World.step', walking.ids, walking.positions);
    this.#reserve(this.#staleInAoi.length);
    const ids = this.#ids;
    const positions = this.#coordinates;
    let count = 0;
    for (const core of this.#staleInAoi) {
      core.isStaleInAoi = false;
      if (core.isRemoved || core.isWalking) continue;
      positions[2 * count] = core.x;
      positions[2 * count + 1] = core.y;
      ids[count++] = core.id;
    }
    this.#staleInAoi.length = 0;
    this.#aoi.moveMany('World.step', ids.subarray(0, count), positions.subarray(0, 2 * count));
    return this.#aoi.tick('World.step');
  }

  get tree(): Quadtree {
    const { tick } = this.walkers;
    const walkerCount = tick === this.#treeTick ? 0 : this.walkers.count;
    const total = walkerCount + this.#staleInTree.size;
    this.#treeTick = tick;
    if (total === 0) return this.#tree;
    this.#reserve(total);
    const ids = this.#ids;
    const boxes = this.#coordinates;
    const put = (at: number, x: number, y: number): void => {
      boxes[4 * at] = boxes[4 * at + 2] = x;
      boxes[4 * at + 1] = boxes[4 * at + 3] = y;
    };
    if (walkerCount > 0) {
      const { ids: walkerIds, positions } = this.walkers.gather();
      ids.set(walkerIds);
      for (let at = 0; at < walkerCount; at++) put(at, positions[2 * at], positions[2 * at + 1]);
    }
    let count = walkerCount;
    for (const core of this.#staleInTree) {
      core.isStaleInTree = false;
      put(count, core.x, core.y);
      ids[count++] = core.id;
    }
    this.#staleInTree.clear();
    this.#tree.setMany(ids.subarray(0, total), boxes.subarray(0, 4 * total));
    return this.#tree;
  }

  dispose(): void {
    for (const core of this.cores.values()) this.remove(core);
    this.walkers.dispose();
    this.#aoi.dispose();
    this.#tree.dispose();
  }

  #reserve(count: number): void {
    if (count <= this.#ids.length) return;
    this.#ids = new Uint32Array(2 * count);
    this.#coordinates = new Float64Array(8 * count);
  }
}
