// Finds who enters and leaves a world's areas, at a cost that follows the traffic near them.
//
// An entity that stands still is never looked at. A walker is looked at by conservative advancement: if the nearest area
// is n strides away, nothing can happen for n ticks, so it sleeps until then. Near an area, the stretch of route that it
// covered in the tick is swept, so that no speed carries it past a thin door.

import { type Box, type Point, Quadtree, type Route } from '../../../../bindings/index.ts';
import { checkBounds } from '../../../../bindings/runtime/bounds.ts';
import { checkObject, checkOptionalFunction, checkOptions, outOfRange } from '../../../../common/check.ts';
import { guard } from '../../../../common/guard.ts';
import { distanceAt, type Walk } from '../../../protocol/world/motion.ts';
import { checkPosition } from '../arguments.ts';
import type { EntityCore } from '../entity-core.ts';
import type { Space } from '../space.ts';
import type { Entity } from '../types.ts';
import { Shape } from './shape.ts';
import type { Area, AreaListeners, AreaShape } from './types.ts';

/** A route is swept as chords of this many tiles, or of more if a tick's stretch would need too many. */
const CHORD = 0.25;
const MAX_CHORDS = 4096;
/** Bounds how long the schedule holds on to an entity whose walk has ended. */
const MAX_SLEEP_TICKS = 256;

type AreaEvent = keyof AreaListeners<unknown>;

/** What the world keeps of an area. */
interface AreaCore<State> {
  readonly id: number;
  readonly shape: Shape;
  readonly listeners: AreaListeners<Entity<State>>;
  /** As the game has been told. */
  readonly members: Set<EntityCore<State>>;
}

function readCorners(method: string, shape: AreaShape): Point[] {
  if (!Array.isArray(shape)) {
    const { minX, minY, maxX, maxY } = checkBounds(method, shape as Box, 'shape');
    return [minY, maxY].flatMap((y, row) => (row === 0 ? [minX, maxX] : [maxX, minX]).map((x) => ({ x, y })));
  }
  if (shape.length < 2) throw outOfRange(method, 'shape.length', 'at least 2', shape.length);
  return Array.from(shape, (corner: Point, index) => {
    checkObject(method, `shape[${index}]`, corner);
    const { x, y } = corner;
    checkPosition(method, `shape[${index}].x`, x);
    checkPosition(method, `shape[${index}].y`, y);
    return { x, y };
  });
}

export class Areas<State> {
  readonly #space: Space<State>;
  readonly #tickRate: number;
  readonly #report: (error: unknown) => void;
  readonly #areas = new Map<number, AreaCore<State>>();
  readonly #tree = new Quadtree();
  /** The areas that hold each entity now. The game hears of it at the next `announce`. */
  readonly #inside = new Map<EntityCore<State>, Set<AreaCore<State>>>();
  #pending: [AreaEvent, AreaCore<State>, EntityCore<State>][] = [];
  // When each walker is next looked at. An entry of the schedule counts only if it agrees with `#dueTicks`.
  readonly #schedule = new Map<number, EntityCore<State>[]>();
  readonly #dueTicks = new Map<EntityCore<State>, number>();
  /** A new area may be nearer than the one that a sleeping walker reckoned with. */
  #mustWakeAll = false;
  #lastId = 0;

  constructor(space: Space<State>, tickRate: number, report: (error: unknown) => void) {
    this.#space = space;
    this.#tickRate = tickRate;
    this.#report = report;
  }

  add(method: string, boxOrCorners: AreaShape, listeners: AreaListeners<Entity<State>>): Area<Entity<State>> {
    const shape = new Shape(readCorners(method, boxOrCorners));
    checkOptions(method, listeners, 'listeners');
    const { enter, appear, leave } = listeners;
    const own = { enter, appear, leave };
    for (const [name, listener] of Object.entries(own)) checkOptionalFunction(method, name, listener);
    const area = { id: ++this.#lastId, shape, listeners: own, members: new Set<EntityCore<State>>() };
    const { minX, minY, maxX, maxY } = shape.box;
    this.#areas.set(area.id, area);
    this.#tree.set(area.id, minX, minY, maxX, maxY);
    this.#mustWakeAll = true;
    for (const id of this.#space.tree.search(minX, minY, maxX, maxY).sort((a, b) => a - b)) {
      const core = this.#space.cores.get(id) as EntityCore<State>;
      if (shape.contains(core)) this.#note('appear', area, core);
    }
    return { entities: () => Array.from(area.members, (core) => core.entity), remove: () => this.#remove(area) };
  }

  /** An entity is at a point without having come there. */
  jump(core: EntityCore<State>, to: Point): void {
    for (const area of this.#inside.get(core) ?? []) if (!area.shape.contains(to)) this.#note('leave', area, core);
    for (const area of this.#near(to, to)) {
      if (!this.#holds(area, core) && area.shape.contains(to)) this.#note('appear', area, core);
    }
  }

  /** An entity goes in a straight line. */
  move(core: EntityCore<State>, from: Point, to: Point): void {
    const near = this.#near(from, to);
    if (near.length === 0) return;
    const transitions = near.flatMap((area) =>
      area.shape.transitions(from, to, this.#holds(area, core)).map((transition) => ({ area, ...transition })),
    );
    for (const { area, isInside } of transitions.sort((a, b) => a.at - b.at)) {
      this.#note(isInside ? 'enter' : 'leave', area, core);
    }
  }

  /** An entity goes along a route, from one distance to another. */
  sweep(core: EntityCore<State>, route: Route, start: number, end: number): void {
    const length = Math.min(end, route.length) - start;
    const count = Math.min(Math.ceil(length / CHORD), MAX_CHORDS);
    let from = route.pointAt(start);
    for (let chord = 1; chord <= count; chord++) {
      const to = route.pointAt(chord === count ? end : start + (length * chord) / count);
      this.move(core, from, to);
      from = to;
    }
  }

  /** An entity has begun a walk. */
  watch(core: EntityCore<State>): void {
    this.#wake(core, this.#space.walkers.tick + 1);
  }

  forget(core: EntityCore<State>): void {
    for (const area of this.#inside.get(core) ?? []) this.#note('leave', area, core);
    this.#dueTicks.delete(core);
  }

  /** Call it when the walkers have moved on, before any of them is taken off its route. */
  advance(): void {
    const { tick } = this.#space.walkers;
    if (this.#mustWakeAll) for (const core of this.#space.cores.values()) if (core.walk) this.#wake(core, tick);
    this.#mustWakeAll = false;
    for (const core of this.#schedule.get(tick) ?? []) {
      if (this.#dueTicks.get(core) !== tick) continue;
      this.#dueTicks.delete(core);
      if (core.walk) this.#visit(core, core.walk, tick);
    }
    this.#schedule.delete(tick);
  }

  /** Tells the game. What its listeners cause waits for the next call, so two teleporters cannot hang a tick. */
  announce(): void {
    const pending = this.#pending;
    if (pending.length === 0) return;
    this.#pending = [];
    for (const [type, { id, members, listeners }, core] of pending) {
      if (!this.#areas.has(id)) continue;
      // An earlier listener may have taken the entity out of the world.
      const hasChanged = type === 'leave' ? members.delete(core) : !core.isRemoved && members.add(core);
      if (hasChanged) guard(this.#report, () => listeners[type]?.(core.entity));
    }
  }

  dispose(): void {
    for (const { members } of this.#areas.values()) members.clear();
    this.#areas.clear();
    this.#tree.dispose();
  }

  #visit(core: EntityCore<State>, walk: Walk, tick: number): void {
    const [nearest] = this.#tree.nearest(core.x, core.y);
    if (nearest === undefined || walk.speed === 0) return;
    const stride = walk.speed / this.#tickRate;
    const clearance = (this.#areas.get(nearest) as AreaCore<State>).shape.clearanceOf(core);
    const [start, end] = [distanceAt(walk, tick - 1, this.#tickRate), distanceAt(walk, tick, this.#tickRate)];
    // The chord to spare covers the error of a curve's arc length.
    if (clearance <= stride + CHORD) this.sweep(core, walk.route, start, end);
    if (clearance > walk.route.length - end + CHORD) return;
    this.#wake(core, tick + Math.min(Math.max(Math.floor((clearance - CHORD) / stride), 1), MAX_SLEEP_TICKS));
  }

  #wake(core: EntityCore<State>, tick: number): void {
    if (this.#dueTicks.get(core) === tick) return;
    this.#dueTicks.set(core, tick);
    const bucket = this.#schedule.get(tick);
    if (bucket) bucket.push(core);
    else this.#schedule.set(tick, [core]);
  }

  /** Oldest first, so that the order of reports does not depend on the tree. */
  #near(a: Point, b: Point): AreaCore<State>[] {
    const ids = this.#tree.search(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y));
    return ids.sort((one, other) => one - other).map((id) => this.#areas.get(id) as AreaCore<State>);
  }

  #holds(area: AreaCore<State>, core: EntityCore<State>): boolean {
    return this.#inside.get(core)?.has(area) === true;
  }

  #note(type: AreaEvent, area: AreaCore<State>, core: EntityCore<State>): void {
    if (type === 'leave') this.#release(area, core);
    else this.#inside.set(core, (this.#inside.get(core) ?? new Set<AreaCore<State>>()).add(area));
    this.#pending.push([type, area, core]);
  }

  #release(area: AreaCore<State>, core: EntityCore<State>): void {
    const areas = this.#inside.get(core);
    if (areas?.delete(area) && areas.size === 0) this.#inside.delete(core);
  }

  #remove(area: AreaCore<State>): void {
    if (!this.#areas.delete(area.id)) return;
    this.#tree.delete(area.id);
    for (const core of this.#inside.keys()) this.#release(area, core);
    area.members.clear();
  }
}
