import type { PathGrid, PathStatus, Pose, RouteOptions } from '../../../bindings/index.ts';
import { checkInteger, checkOptionalFunction, checkOptions, MAX_UINT32 } from '../../../bindings/runtime/check.ts';
import type { Point } from '../../../bindings/types.ts';
import { DEFAULT_RADIUS } from '../../movement/obstruction.ts';
import { hasSameOptions, isSamePoint } from '../../movement/order.ts';
import { type IndexedRoute, RouteIndex } from '../../movement/route-index.ts';
import { findWalkable, type Walkable } from '../../movement/walkable.ts';
import { checkAmount, checkMethods, checkPoint } from '../check.ts';
import type { Behaviour } from '../scene/behaviour.ts';
import { checkNode, type SceneNode } from '../scene/node.ts';
import { exclusive } from './exclusive.ts';
import { checkLooks, distanceBetween, place, type WalkLooks } from './motion.ts';

/** Options of a walker. */
export interface WalkerOptions {
  /** In tiles a second. Default 4. */
  speed?: number;
  /** Without one, `goTo` walks in a straight line. */
  grid?: PathGrid;
  /** Where in the scene the grid's corner is. Routes are measured from it. Default (0, 0). */
  origin?: Point;
  /** For every search. Here `closest` is true by default. */
  routing?: RouteOptions;
  /** Without them, the node's look is left alone. */
  looks?: WalkLooks;
  /** It has come to the end of a route. With `'partial'`, that is only as near to its goal as it could get. */
  onArrive?(node: SceneNode, status: PathStatus): void;
  /** An edit of the grid has left it no route, and it has stopped. */
  onBlocked?(node: SceneNode, status: PathStatus): void;
}

interface Walk extends IndexedRoute {
  readonly goal: Point;
  readonly status: PathStatus;
  /** The grid's count of edits when the route was searched for. A route that the game made has none. */
  editCount: number | undefined;
  walked: number;
  /** How far it is off the route. */
  aside: Point;
}

const OFF_THE_MAP: Point = { x: -1, y: -1 };
/** Of its speed, the share at which it moves sideways. */
const SIDESTEP_PACE = 0.75;
/** A sidestep that meets a wall shrinks by this factor until it fits, or is too short to see. */
const SHRINK = 0.9;
const SHORTEST_SIDESTEP = 0.01;
/** A node that is farther than this from where the walker put it has been moved by the game. */
const ROUNDING = 1e-6;

/** Walks a node along a route, facing along it. The other walking behaviours steer the one that their node has. */
export class Walker implements Behaviour {
  readonly #options: WalkerOptions;
  readonly #origin: Point;
  /** From a large unit's top-left tile, which its routes are for, to its centre. */
  readonly #inset: number;
  #speed: number;
  #focus: SceneNode | undefined;
  #sidestep: Point = { x: 0, y: 0 };
  #node: SceneNode | undefined;
  #index: RouteIndex | undefined;
  #walk: Walk | undefined;
  #looksWalking = false;

  readonly #hooks = exclusive('Walker', (node) => {
    const { grid, looks } = this.#options;
    this.#index = grid && RouteIndex.share(grid);
    this.#node = node;
    if (looks) node.look = looks.idle;
    return () => {
      this.stop();
      this.#index?.release();
      this.#dress(node);
      this.#node = this.#index = this.focus = undefined;
    };
  });
  /** The node calls it. */
  readonly attach = this.#hooks.attach;
  /** The node calls it. */
  readonly detach = this.#hooks.detach;

  constructor(options: WalkerOptions = {}) {
    const method = 'new Walker';
    checkOptions(method, options);
    const { speed = 4, grid, origin = { x: 0, y: 0 }, routing = {}, looks, onArrive, onBlocked } = options;
    checkAmount(method, 'speed', speed, 0);
    if (grid !== undefined) checkMethods(method, 'grid', grid, 'findRoute');
    checkPoint(method, 'origin', origin);
    checkOptions(method, routing, 'routing');
    const { size = 1 } = routing;
    checkInteger(method, 'routing.size', size, 1, MAX_UINT32);
    // The grid knows its own options best, and this search ends at once.
    grid?.findRoute(OFF_THE_MAP, OFF_THE_MAP, routing);
    if (looks !== undefined) checkLooks(method, looks);
    checkOptionalFunction(method, 'onArrive', onArrive);
    checkOptionalFunction(method, 'onBlocked', onBlocked);
    this.#options = { grid, routing: { closest: true, ...routing }, looks, onArrive, onBlocked };
    this.#speed = speed;
    this.#origin = { x: origin.x, y: origin.y };
    this.#inset = (size - 1) / 2;
  }

  /** In tiles a second. It can change on the way. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    checkAmount('Walker.speed', 'speed', speed, 0);
    this.#speed = speed;
  }

  /** The node that `follow` or `chase` is keeping it near. `wander` waits while there is one. */
  get focus(): SceneNode | undefined {
    return this.#focus;
  }

  set focus(focus: SceneNode | undefined) {
    if (focus !== undefined) checkNode('Walker.focus', 'focus', focus);
    this.#focus = focus;
  }

  /** How far off its route it should walk, as far as walls allow. `stepRound` sets it. */
  get sidestep(): Readonly<Point> {
    return this.#sidestep;
  }

  set sidestep(sidestep: Point) {
    checkPoint('Walker.sidestep', 'sidestep', sidestep);
    this.#sidestep = sidestep;
  }

  /** Whether it has a route. */
  get isWalking(): boolean {
    return this.#walk !== undefined;
  }

  /** The length of the rest of its route. */
  get remaining(): number {
    return this.#walk ? this.#walk.route.length - this.#walk.walked : 0;
  }

  /** Where in the scene its route is, so much farther on. Undefined while it stands. */
  poseAhead(distance = 0): Pose | undefined {
    checkAmount('Walker.poseAhead', 'distance', distance);
    const pose = this.#walk?.route.pointAt(this.#walk.walked + distance);
    return pose && { ...pose, ...this.#toScene(pose) };
  }

  /** Walks to a point of the scene, or stops if there is no route. `routing` adds to the walker's own. */
  goTo(goal: Point, routing: Omit<RouteOptions, 'size'> = {}): PathStatus {
    const method = 'Walker.goTo';
    checkPoint(method, 'goal', goal);
    checkOptions(method, routing, 'routing');
    const from = this.#toGrid(this.#nodeFor(method).worldTransform(), this.#inset);
    const to = this.#toGrid(goal, this.#inset);
    const options = { ...this.#options.routing, ...routing, size: this.#options.routing?.size };
    if (this.#walk && this.#isRepeat(this.#walk, from, goal, options)) return this.#walk.status;
    const { route, status, start } = findWalkable(this.#options.grid, from, to, options);
    if (route) this.#begin({ route, start, status }, { x: goal.x, y: goal.y }, options, this.#index?.editCount);
    else this.stop();
    return status;
  }

  /** Walks a route from its start. If an edit of the grid blocks it, it finds another way to the end. */
  walk(route: Walkable): void {
    checkMethods('Walker.walk', 'route', route, 'pointAt');
    checkAmount('Walker.walk', 'route.length', route.length, 0);
    this.#nodeFor('Walker.walk');
    const end = this.#toScene(route.pointAt(route.length));
    this.#begin({ route, start: 0, status: 'found' }, end, this.#options.routing ?? {});
  }

  /** Stops where it is. That is not an arrival. */
  stop(): void {
    if (this.#walk) this.#index?.delete(this.#walk);
    this.#walk = undefined;
  }

  /** Whether it could step straight between two points of the scene, and have room at the second. */
  canStep(from: Point, to: Point): boolean {
    checkPoint('Walker.canStep', 'from', from);
    checkPoint('Walker.canStep', 'to', to);
    const end = this.#toGrid(to);
    const room = (this.#options.routing?.radius ?? DEFAULT_RADIUS) + this.#inset;
    return this.canSee(from, to) && (this.#options.grid?.lineOfSight(end, end, room) ?? true);
  }

  /** Whether no wall of its grid stands between two points of the scene. */
  canSee(from: Point, to: Point): boolean {
    checkPoint('Walker.canSee', 'from', from);
    checkPoint('Walker.canSee', 'to', to);
    return this.#options.grid?.lineOfSight(this.#toGrid(from), this.#toGrid(to)) ?? true;
  }

  /** The scene calls it. */
  update(node: SceneNode, seconds: number): void {
    this.#heedEdits(node);
    const walk = this.#walk;
    if (walk) {
      this.#advance(node, walk, seconds);
      if (walk.walked === walk.route.length) {
        this.stop();
        this.#options.onArrive?.(node, walk.status);
      }
    }
    this.#dress(node);
  }

  #begin(
    { route, start, status }: Pick<Walk, 'route' | 'start' | 'status'>,
    goal: Point,
    options: RouteOptions,
    editCount?: number,
  ): void {
    this.stop();
    const aside = { x: 0, y: 0 };
    this.#walk = { route, start, options, stretches: undefined, goal, status, editCount, walked: 0, aside };
    this.#index?.add(this.#walk);
  }

  /** Whether a search could tell it nothing new. An `avoid` list is the game's, and may have changed in place. */
  #isRepeat(walk: Walk, from: Point, goal: Point, options: RouteOptions): boolean {
    if (!this.#index || walk.editCount !== this.#index.editCount || !isSamePoint(walk.goal, goal)) return false;
    if (options.avoid !== undefined || !hasSameOptions(walk.options, options)) return false;
    const { x, y } = walk.route.pointAt(walk.walked);
    return distanceBetween(from, { x: x + walk.aside.x, y: y + walk.aside.y }) < ROUNDING;
  }

  #heedEdits(node: SceneNode): void {
    const walk = this.#walk;
    if (!walk || !this.#index?.checkEdits(walk, walk.walked)) return;
    const status = this.goTo(walk.goal, walk.options);
    if (!this.#walk) this.#options.onBlocked?.(node, status);
  }

  #advance(node: SceneNode, walk: Walk, seconds: number): void {
    const { route } = walk;
    const stride = this.#speed * seconds;
    const wasRaised = route.pointAt(walk.walked).z !== 0;
    walk.walked = Math.min(walk.walked + stride, route.length);
    const pose = route.pointAt(walk.walked);
    const { x, y } = this.#stepAside(walk, this.#toScene(pose), stride * SIDESTEP_PACE);
    // A flat route leaves the height alone, so that a bird stays in the air.
    place(node, x, y, wasRaised || pose.z !== 0 ? pose.z : undefined);
    if (route.length > 0) node.face(pose.dx, pose.dy);
  }

  /** Eases toward `sidestep`, and back in time to end on the route. */
  #stepAside(walk: Walk, centre: Point, stride: number): Point {
    const { aside } = walk;
    const gap = distanceBetween(aside, this.sidestep);
    const share = gap > stride ? stride / gap : 1;
    const x = aside.x + share * (this.sidestep.x - aside.x);
    const y = aside.y + share * (this.sidestep.y - aside.y);
    const length = Math.hypot(x, y);
    const shortest = Math.min(SHORTEST_SIDESTEP, length);
    for (let reach = Math.min(length, this.remaining); reach > 0 && reach >= shortest; reach *= SHRINK) {
      walk.aside = { x: (x * reach) / length, y: (y * reach) / length };
      const point = { x: centre.x + walk.aside.x, y: centre.y + walk.aside.y };
      if (this.canStep(centre, point)) return point;
    }
    walk.aside = { x: 0, y: 0 };
    return centre;
  }

  #dress(node: SceneNode): void {
    const { looks } = this.#options;
    if (looks && this.#looksWalking !== this.isWalking) node.look = this.isWalking ? looks.walking : looks.idle;
    this.#looksWalking = this.isWalking;
  }

  #toGrid({ x, y }: Point, inset = 0): Point {
    return { x: x - this.#origin.x - inset, y: y - this.#origin.y - inset };
  }

  #toScene({ x, y }: Point): Point {
    return { x: x + this.#origin.x + this.#inset, y: y + this.#origin.y + this.#inset };
  }

  #nodeFor(method: string): SceneNode {
    if (!this.#node) throw new Error(`${method}: the walker is not on a node`);
    return this.#node;
  }
}

export function findWalker(node: SceneNode): Walker | undefined {
  return node.behaviours.find((behaviour) => behaviour instanceof Walker);
}

export function walkerOf(method: string, node: SceneNode): Walker {
  const walker = findWalker(node);
  if (!walker) throw new Error(`${method}: the node "${node.name}" needs a Walker before it`);
  return walker;
}
