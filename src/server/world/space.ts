// Where everything is: the bodies, and the two indexes that follow them. Both are brought up to date in batches, and the
// quadtree only when it is asked something.

import { Grid } from '../../../bindings/aoi/grid.ts';
import { encodeOptions } from '../../../bindings/aoi/options.ts';
import { type AoiEntityOptions, type AoiEvents, type AoiOptions, Quadtree } from '../../../bindings/index.ts';
import type { Body } from './body.ts';
import { Reveals } from './reveals.ts';
import { Walkers } from './walkers.ts';

const MAX_ID = 0xffff_ffff;

export class Space<State> {
  readonly bodies = new Map<number, Body<State>>();
  readonly walkers: Walkers<Body<State>>;
  readonly reveals: Reveals;
  /** The id that was given out last. */
  lastId = 0;
  readonly #aoi: Grid;
  readonly #bySlot: (Body<State> | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  readonly #tree = new Quadtree();
  readonly #staleInAoi: Body<State>[] = [];
  readonly #staleInTree = new Set<Body<State>>();
  #ids = new Uint32Array(0);
  #coordinates = new Float64Array(0);
  /** The tick at which the quadtree last took in the walkers. */
  #treeTick = 0;

  constructor(method: string, options: AoiOptions, tickRate: number) {
    this.walkers = new Walkers(this.#bySlot, tickRate);
    this.#aoi = new Grid(method, options);
    this.reveals = new Reveals(this.#aoi);
  }

  /** The id for the next `add`. */
  nextId(): number {
    let id = this.lastId;
    do id = (id % MAX_ID) + 1;
    while (this.bodies.has(id));
    return id;
  }

  /** The slot for the next `add`. */
  nextSlot(): number {
    return this.#freeSlots.at(-1) ?? this.#bySlot.length;
  }

  add(method: string, body: Body<State>, sight: AoiEntityOptions): void {
    this.#aoi.add(method, body.id, body.x, body.y, encodeOptions(method, sight));
    this.bodies.set(body.id, body);
    this.#bySlot[body.slot] = body;
    this.#freeSlots.pop();
    this.lastId = body.id;
    this.place(body, body.x, body.y);
  }

  remove(body: Body<State>): void {
    this.place(body, body.x, body.y);
    body.isRemoved = true;
    this.bodies.delete(body.id);
    this.#bySlot[body.slot] = undefined;
    this.#freeSlots.push(body.slot);
    this.reveals.forget('Entity.remove', body.id);
    this.#aoi.delete('Entity.remove', body.id);
    this.#tree.delete(body.id);
    this.#staleInTree.delete(body);
  }

  /** Puts a body at a point, and ends its walk. */
  place(body: Body<State>, x: number, y: number): void {
    body.settle(x, y);
    if (!body.isStaleInAoi) this.#staleInAoi.push(body);
    if (!body.isStaleInTree) this.#staleInTree.add(body);
    body.isStaleInAoi = body.isStaleInTree = true;
  }

  /** Changes the options that are given. */
  setSight(method: string, body: Body<State>, changes: AoiEntityOptions): void {
    this.#aoi.configure(method, body.id, encodeOptions(method, changes));
    body.noteSight(changes);
  }

  /** The ids that a player's entity saw at the last tick. */
  visibleTo(method: string, id: number): number[] {
    return this.#aoi.visibleTo(method, id);
  }

  /** Who entered and left whose view since the last call. */
  tickAoi(): AoiEvents {
    let count = this.walkers.count;
    this.#reserve(count + this.#staleInAoi.length);
    const ids = this.#ids;
    const positions = this.#coordinates;
    this.walkers.gather(ids, positions);
    for (const body of this.#staleInAoi) {
      body.isStaleInAoi = false;
      if (body.isRemoved || body.walk) continue;
      positions[2 * count] = body.x;
      positions[2 * count + 1] = body.y;
      ids[count++] = body.id;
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
    if (walkerCount > 0) this.walkers.gather(ids, boxes);
    // Backward, so that no box overwrites a point that is yet to be read.
    for (let at = walkerCount - 1; at >= 0; at--) put(at, boxes[2 * at], boxes[2 * at + 1]);
    let count = walkerCount;
    for (const body of this.#staleInTree) {
      body.isStaleInTree = false;
      put(count, body.x, body.y);
      ids[count++] = body.id;
    }
    this.#staleInTree.clear();
    this.#tree.setMany(ids.subarray(0, total), boxes.subarray(0, 4 * total));
    return this.#tree;
  }

  dispose(): void {
    for (const body of this.bodies.values()) this.remove(body);
    this.#aoi.dispose();
    this.#tree.dispose();
  }

  #reserve(count: number): void {
    if (count <= this.#ids.length) return;
    this.#ids = new Uint32Array(2 * count);
    this.#coordinates = new Float64Array(8 * count);
  }
}
