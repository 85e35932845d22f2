import type { MovementProfile, PathStatus, Pose, RouteOptions } from '../../../bindings/index.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkOptions } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import { DEFAULT_RADIUS, type Walkable } from '../../movement/obstruction.ts';
import { distanceBetween, hasSameOptions, isSamePoint } from '../../movement/order.ts';
import { RouteIndex } from '../../movement/route-index.ts';
import { canSee } from '../../movement/sight.ts';
import { findWalkable, WalkableLeg } from '../../movement/walkable.ts';
import { checkAmount, checkMethods, checkPoint } from '../check.ts';
import { checkNode } from '../scene/node.ts';
import type { Behaviour, SceneNode } from '../scene/types.ts';
import { exclusive } from './exclusive.ts';
import { RouteProgress } from './route-progress.ts';
import { applySidestep } from './sidestep.ts';
import { checkProfile, checkWalkerOptions, type WalkerOptions } from './walker-options.ts';
import { setWorldPosition } from './world-position.ts';

/** A node that is farther than this from where the walker put it has been moved by the game. */
const EPSILON = 1e-6;

/** From a point of a route to the unit's centre. With a `size`, a route is that of the top-left tile. */
function insetOf({ size = 1 }: RouteOptions): number {
  return (size - 1) / 2;
}

/**
 * Walks a node along a route, facing along it. The other walking behaviours steer the one that their node has.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 * import { Game, Scene, Walker } from 'wayfield/engine';
 *
 * const game = new Game({ scene: new Scene() });
 * const walker = new Walker({ grid: new PathGrid(12, 12), speed: 4 });
 * const hero = game.scene.add({ x: 2.5, y: 2.5, behaviours: [walker] });
 * walker.goTo({ x: 10.5, y: 2.5 });
 * game.step(180);
 * console.log(hero.x, hero.y); // 10.5 2.5
 * ```
 */
export class Walker implements Behaviour {
  readonly #options: WalkerOptions;
  readonly #origin: Point;
  #profile: MovementProfile | undefined;
  #speed: number;
  #focus: SceneNode | undefined;
  #sidestep: Point = { x: 0, y: 0 };
  #node: SceneNode | undefined;
  #index: RouteIndex | undefined;
  #progress: RouteProgress | undefined;
  #showsWalkingLook = false;

  readonly #hooks = exclusive('Walker', (node) => {
    const { grid, looks } = this.#options;
    this.#index = grid && RouteIndex.share(grid);
    this.#node = node;
    if (looks) node.look = looks.idle;
    return () => {
      this.stop();
      this.#index?.release();
      this.#updateLook(node);
      this.#node = this.#index = this.focus = undefined;
    };
  });
  /** Takes charge of a node, and gives it the idle look, if any. It throws if the walker is already on a node. */
  readonly attach = this.#hooks.attach;
  /** Stops the walk and leaves the node, so that the walker can be put on another. */
  readonly detach = this.#hooks.detach;

  constructor(options: WalkerOptions = {}) {
    checkWalkerOptions('new Walker', options);
    const { speed = 4, grid, origin = { x: 0, y: 0 }, routing = {}, profile, looks } = options;
    const { onCross, onArrive, onBlocked } = options;
    this.#options = { grid, routing: { closest: true, ...routing }, looks, onCross, onArrive, onBlocked };
    this.#speed = speed;
    this.#origin = { x: origin.x, y: origin.y };
    this.#profile = profile ?? routing.profile;
  }

  /** In tiles a second. It can change during a walk. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    checkAmount('Walker.speed', 'speed', speed, 0);
    this.#speed = speed;
  }

  /** Its kind of unit, for every `goTo` that gives none. After a change, such a walk is planned again in the next step. */
  get profile(): MovementProfile | undefined {
    return this.#profile;
  }

  set profile(profile: MovementProfile | undefined) {
    checkProfile('Walker.profile', this.#options.grid, profile);
    this.#profile = profile;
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
    return this.#progress !== undefined;
  }

  /** The length of the rest of its route, beyond links too. A link has no length. */
  get remaining(): number {
    return this.#progress?.remaining ?? 0;
  }

  /** Where in the scene its route is, so much farther on, which may be beyond a link. Undefined while it stands. */
  poseAhead(distance = 0): Pose | undefined {
    checkAmount('Walker.poseAhead', 'distance', distance);
    if (!this.#progress) return undefined;
    const pose = this.#progress.poseAhead(distance);
    return { ...pose, ...this.#toScene(pose, this.#progress.leg.options) };
  }

  /** Walks to a point of the scene, or stops if there is no route. `routing` adds to the walker's own. */
  goTo(goal: Point, routing: Omit<RouteOptions, 'size'> = {}): PathStatus {
    const method = 'Walker.goTo';
    checkPoint(method, 'goal', goal);
    checkOptions(method, routing, 'routing');
    const options = this.#optionsFor(routing);
    const inset = insetOf(options);
    const from = this.#toGrid(this.positionFor(method), inset);
    const to = this.#toGrid(goal, inset);
    if (this.#progress && this.#isRepeat(this.#progress, from, goal, options)) {
      this.#progress.ownProfile = routing.profile;
      return this.#progress.status;
    }
    const { leg, status } = findWalkable(this.#options.grid, from, to, options, this.#index?.wallAges);
    this.stop();
    if (!leg) return status;
    this.#progress = new RouteProgress(this.#index, leg, { x: goal.x, y: goal.y }, status);
    this.#progress.editCount = this.#index?.editCount;
    this.#progress.ownProfile = routing.profile;
    return status;
  }

  /** Walks a route from its start. If an edit of the grid blocks it, it finds another route to the end. */
  walk(route: Walkable): void {
    checkMethods('Walker.walk', 'route', route, 'pointAt');
    checkAmount('Walker.walk', 'route.length', route.length, 0);
    this.#nodeFor('Walker.walk');
    const options = this.#optionsFor({});
    const end = this.#toScene(route.pointAt(route.length), options);
    this.stop();
    this.#progress = new RouteProgress(this.#index, new WalkableLeg(route, options), end, 'found');
  }

  /** Stops where it is. That is not an arrival. */
  stop(): void {
    this.#progress?.end();
    this.#progress = undefined;
  }

  /** Whether it could step straight between two points of the scene, and have room at the second. */
  canStep(from: Point, to: Point): boolean {
    checkPoint('Walker.canStep', 'from', from);
    checkPoint('Walker.canStep', 'to', to);
    const { grid, routing } = this.#options;
    if (!grid) return true;
    const [start, end] = [this.#toGrid(from), this.#toGrid(to)];
    const { radius = DEFAULT_RADIUS, size = 1 } = routing ?? {};
    const profile = this.#progress?.ownProfile ?? this.#profile;
    if (!profile) return grid.lineOfSight(start, end) && grid.lineOfSight(end, end, radius + (size - 1) / 2);
    return grid.lineOfSight(start, end, 0, { profile }) && grid.lineOfSight(end, end, radius, { profile });
  }

  /**
   * Whether no wall of its grid stands between two points of the scene. It also sees where its profile lets it go, and
   * over what only its profile forbids, as a boat sees the shore.
   */
  canSee(from: Point, to: Point): boolean {
    checkPoint('Walker.canSee', 'from', from);
    checkPoint('Walker.canSee', 'to', to);
    const { grid } = this.#options;
    return !grid || canSee(grid, this.#toGrid(from), this.#toGrid(to), this.#profile);
  }

  /** Moves the node along its route by `seconds` of walking, and calls `onArrive` at the end. It runs at each step. */
  update(node: SceneNode, seconds: number): void {
    this.#index?.wallAges.endTick();
    this.#replanIfNeeded(node);
    const progress = this.#progress;
    let rest = seconds;
    while (progress && progress === this.#progress) {
      const { route, next } = progress.leg;
      const beyond = progress.walked + this.#speed * rest - route.length;
      this.#advance(node, progress, rest);
      if (progress.walked < route.length) break;
      if (next) {
        // A link takes no time, so the rest of the step is spent beyond it.
        rest = beyond > 0 ? beyond / this.#speed : 0;
        this.#cross(node, progress);
      } else {
        this.stop();
        this.#options.onArrive?.(node, progress.status);
      }
    }
    this.#updateLook(node);
  }

  /** Where its node is in the scene. Without a node it throws, in the name of `method`. */
  protected positionFor(method: string): Point {
    return this.#nodeFor(method).worldTransform();
  }

  /** The size is the walker's for good, but a profile replaces it. */
  #optionsFor(routing: RouteOptions): RouteOptions {
    const { profile = this.#profile } = routing;
    const size = profile ? undefined : this.#options.routing?.size;
    return { ...this.#options.routing, ...routing, size, profile };
  }

  /** Whether a search could tell it nothing new. An `avoid` list is the game's, and may have changed in place. */
  #isRepeat(progress: RouteProgress, from: Point, goal: Point, options: RouteOptions): boolean {
    if (!this.#index || progress.editCount !== this.#index.editCount || !isSamePoint(progress.goal, goal)) return false;
    if (options.avoid !== undefined || !hasSameOptions(progress.leg.options, options)) return false;
    const { x, y } = progress.leg.route.pointAt(progress.walked);
    return distanceBetween(from, { x: x + progress.offset.x, y: y + progress.offset.y }) < EPSILON;
  }

  #replanIfNeeded(node: SceneNode): void {
    const progress = this.#progress;
    if (!progress) return;
    let status: PathStatus;
    try {
      const hasNewProfile =
        progress.editCount !== undefined && progress.leg.options.profile !== (progress.ownProfile ?? this.#profile);
      if (!hasNewProfile && !progress.checkEdits()) return;
      status = this.goTo(progress.goal, { ...progress.leg.options, profile: progress.ownProfile });
    } catch (error) {
      // Its profile has been disposed of, say, and its route may now lead through a wall.
      this.stop();
      throw error;
    }
    if (!this.#progress) this.#options.onBlocked?.(node, status);
  }

  #advance(node: SceneNode, progress: RouteProgress, seconds: number): void {
    const { route, options } = progress.leg;
    const stepLength = this.#speed * seconds;
    const wasRaised = route.pointAt(progress.walked).z !== 0;
    progress.walked = Math.min(progress.walked + stepLength, route.length);
    const pose = route.pointAt(progress.walked);
    const { x, y } = applySidestep(this, progress, this.#toScene(pose, options), stepLength);
    // A flat route leaves the height alone, so that a bird stays in the air.
    setWorldPosition(node, x, y, wasRaised || pose.z !== 0 ? pose.z : undefined);
    if (route.length > 0) node.face(pose.dx, pose.dy);
  }

  #cross(node: SceneNode, progress: RouteProgress): void {
    const wasRaised = progress.poseAhead(0).z !== 0;
    const link = progress.cross();
    const pose = progress.poseAhead(0);
    const { x, y } = this.#toScene(pose, progress.leg.options);
    setWorldPosition(node, x, y, wasRaised || pose.z !== 0 ? pose.z : undefined);
    // Otherwise it would be drawn gliding between the link's ends.
    node.teleport({ x: node.x, y: node.y, z: node.z });
    const { scene } = node;
    guard(
      (error) => scene.report(error),
      () => this.#options.onCross?.(node, link),
    );
    // The game may have edited the grid just now.
    if (progress === this.#progress) this.#replanIfNeeded(node);
  }

  #updateLook(node: SceneNode): void {
    const { looks } = this.#options;
    if (looks && this.#showsWalkingLook !== this.isWalking) node.look = this.isWalking ? looks.walking : looks.idle;
    this.#showsWalkingLook = this.isWalking;
  }

  #toGrid({ x, y }: Point, inset = 0): Point {
    return { x: x - this.#origin.x - inset, y: y - this.#origin.y - inset };
  }

  #toScene({ x, y }: Point, options: RouteOptions): Point {
    const inset = insetOf(options);
    return { x: x + this.#origin.x + inset, y: y + this.#origin.y + inset };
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
