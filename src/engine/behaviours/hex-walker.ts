import type { HexGrid, MovementProfile, PathOptions, PathResult, PathStatus } from '../../../bindings/index.ts';
import { checkSearchOptions } from '../../../bindings/path/option-checks.ts';
import { Route } from '../../../bindings/path/route.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkOptions } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import { distanceBetween } from '../../movement/order.ts';
import { checkMethods, checkPoint } from '../check.ts';
import type { SceneNode } from '../scene/types.ts';
import { Walker } from './walker.ts';
import { checkCommonOptions, type WalkerOptions } from './walker-options.ts';
import { setWorldPosition } from './world-position.ts';

/** Options of a hex walker. */
export interface HexWalkerOptions extends Omit<WalkerOptions, 'grid' | 'origin' | 'routing'> {
  /** Its `centreOf` gives points of the scene, as it does in the scene of a Tiled map. */
  grid: HexGrid;
  /** For every search. Here `closest` is true by default. */
  routing?: PathOptions;
}

/** A move order of `goTo`, with the part of its path that is still to be walked. */
interface HexOrder {
  readonly goal: Point;
  readonly routing: PathOptions;
  readonly status: PathStatus;
  readonly path: readonly Point[];
  /** The index of the last hex before a link, or else of the last of all. */
  readonly legEnd: number;
  /** Whether it must be planned again. */
  isStale: boolean;
}

/** A straight line is tested at points so far apart. */
const SAMPLE_SPACING = 0.125;

/** A `Walker` for a `HexGrid`. It goes from centre to centre, and ends on that of the hex that holds its goal. */
export class HexWalker extends Walker {
  readonly #grid: HexGrid;
  readonly #routing: PathOptions;
  readonly #listeners: Pick<WalkerOptions, 'onCross' | 'onArrive' | 'onBlocked'>;
  #profile: MovementProfile | undefined;
  #order: HexOrder | undefined;
  /** The move order of this step, which an arrival has already stopped. */
  #orderOfStep: HexOrder | undefined;
  #stopListening: (() => void) | undefined;

  constructor(options: HexWalkerOptions) {
    const method = 'new HexWalker';
    checkOptions(method, options);
    const { speed, looks, grid, routing = {}, onCross, onArrive, onBlocked } = options;
    checkCommonOptions(method, options);
    checkMethods(method, 'grid', grid, 'tileAt');
    checkOptions(method, routing, 'routing');
    const { profile = routing.profile } = options;
    checkSearchOptions(method, grid, routing);
    checkSearchOptions(method, grid, { profile });
    super({ speed, looks, onArrive: (node) => this.#endLeg(node) });
    this.#grid = grid;
    this.#routing = { closest: true, ...routing };
    this.#listeners = { onCross, onArrive, onBlocked };
    this.#profile = profile;
  }

  /** Its kind of unit, for every `goTo` that gives none. After a change, such a walk is planned again in the next step. */
  override get profile(): MovementProfile | undefined {
    return this.#profile;
  }

  override set profile(profile: MovementProfile | undefined) {
    checkSearchOptions('HexWalker.profile', this.#grid, { profile });
    if (this.#order && profile !== this.#profile) this.#order.isStale = true;
    this.#profile = profile;
  }

  /** Walks to the hex that holds a point of the scene, or stops if there is no path. `routing` adds to the walker's own. */
  override goTo(goal: Point, routing: PathOptions = {}): PathStatus {
    const method = 'HexWalker.goTo';
    checkPoint(method, 'goal', goal);
    checkOptions(method, routing, 'routing');
    const { profile = this.#profile } = routing;
    const here = this.positionFor(method);
    const options = { ...this.#routing, ...routing, profile, turnsOnly: false };
    checkSearchOptions(method, this.#grid, options);
    const { status, path } = this.#search(here, goal, options);
    if (path.length === 0) this.stop();
    else this.#startLeg(here, { goal: { x: goal.x, y: goal.y }, routing: { ...routing }, status, path });
    return status;
  }

  /** Stops where it is. That is not an arrival. */
  override stop(): void {
    super.stop();
    this.#stopListening?.();
    this.#order = this.#stopListening = undefined;
  }

  /** Whether it could step straight between two points of the scene. */
  override canStep(from: Point, to: Point): boolean {
    const profile = this.#order?.routing.profile ?? this.#profile;
    return this.#isClear('HexWalker.canStep', from, to, (hex) => this.#isOpen(hex, profile));
  }

  /** Whether no wall of its grid stands between two points of the scene. It also sees where its profile lets it go. */
  override canSee(from: Point, to: Point): boolean {
    return this.#isClear('HexWalker.canSee', from, to, (hex) => this.#isOpen(hex) || this.#isOpen(hex, this.#profile));
  }

  /** Moves the node by `seconds` of walking, after finding a new path if an edit has outdated the old. It runs at each step. */
  override update(node: SceneNode, seconds: number): void {
    const order = this.#order;
    if (order?.isStale) {
      // If the search throws, as for a profile that has been disposed of, it must not walk on.
      this.stop();
      const status = this.goTo(order.goal, order.routing);
      if (!this.isWalking) this.#listeners.onBlocked?.(node, status);
    }
    this.#orderOfStep = this.#order;
    super.update(node, seconds);
  }

  /** From inside a wall, the path leads out by the neighbour from which the goal is cheapest. */
  #search(from: Point, to: Point, options: PathOptions): PathResult {
    const grid = this.#grid;
    const [start, goal] = [grid.tileAt(from), grid.tileAt(to)];
    const direct = grid.findPath(start, goal, options);
    if (direct.status !== 'blocked-start' || this.#isOpen(start, options.profile)) return direct;
    const [best] = grid
      .neighbours(start)
      .map((exit) => grid.findPath(exit, goal, options))
      .filter(({ path }) => path.length > 0)
      .sort((a, b) => Number(b.status === 'found') - Number(a.status === 'found') || a.cost - b.cost);
    return best ? { ...best, path: [start, ...best.path] } : direct;
  }

  #startLeg(from: Point, planned: Omit<HexOrder, 'legEnd' | 'isStale'>): void {
    const grid = this.#grid;
    const { path } = planned;
    const legEnd = path.findIndex((hex, index) => !path[index + 1] || grid.distance(hex, path[index + 1]) !== 1);
    // All of a hex can see the centres of its neighbours, so it need not go back to its own first.
    const centres = path.slice(Math.min(legEnd, 1), legEnd + 1).map((hex) => grid.centreOf(hex));
    this.walk(Route.through([{ x: from.x, y: from.y }, ...centres], { curve: 'none' }));
    const order = { ...planned, legEnd, isStale: false };
    this.#order = order;
    this.#stopListening = grid.onEdit((left, top, width, height) => {
      order.isStale ||= path.some(({ x, y }) => x >= left && x < left + width && y >= top && y < top + height);
    });
  }

  #endLeg(node: SceneNode): void {
    const order = this.#orderOfStep;
    const path = order?.path.slice(order.legEnd + 1) ?? [];
    if (!order || path.length === 0) {
      this.#listeners.onArrive?.(node, order?.status ?? 'found');
      return;
    }
    const [from, to] = [order.path[order.legEnd], path[0]];
    const [{ id }] = this.#grid
      .getLinks(from.x, from.y)
      .filter((link) => distanceBetween(link.to, to) === 0 || (!link.oneWay && distanceBetween(link.from, to) === 0))
      .sort((a, b) => a.cost - b.cost);
    const centre = this.#grid.centreOf(to);
    setWorldPosition(node, centre.x, centre.y);
    // Otherwise it would be drawn gliding between the link's ends.
    node.teleport({ x: node.x, y: node.y, z: node.z });
    this.#startLeg(centre, { ...order, path });
    const { scene } = node;
    guard(
      (error) => scene.report(error),
      () => this.#listeners.onCross?.(node, { id, from, to }),
    );
  }

  #isOpen(hex: Point, profile?: MovementProfile): boolean {
    const grid = this.#grid;
    if (hex.x < 0 || hex.y < 0 || hex.x >= grid.width || hex.y >= grid.height) return false;
    return profile ? grid.connected(hex, hex, { profile }) : grid.getCost(hex.x, hex.y) > 0;
  }

  #isClear(method: string, from: Point, to: Point, passes: (hex: Point) => boolean): boolean {
    checkPoint(method, 'from', from);
    checkPoint(method, 'to', to);
    const count = Math.max(Math.ceil(distanceBetween(from, to) / SAMPLE_SPACING), 1);
    for (let index = 0; index <= count; index++) {
      const fraction = index / count;
      const point = { x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) };
      if (!passes(this.#grid.tileAt(point))) return false;
    }
    return true;
  }
}
