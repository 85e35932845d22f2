import type { Point } from '../../../bindings/types.ts';
import {
  checkCount,
  checkDistance,
  checkOptionalFunction,
  checkOptions,
  checkText,
  wrongType,
} from '../../../common/check.ts';
import type { Listener } from '../../../common/listeners.ts';
import { checkAlive, checkAmount, checkOptionalText, checkPoint } from '../check.ts';
import { Events } from '../events.ts';
import { type Owned, Owner } from '../owner.ts';
import { Scheduler } from '../time/scheduler.ts';
import { Behaviours, STEP_HOOKS } from './behaviour.ts';
import { Camera } from './camera.ts';
import { Layout } from './layout.ts';
import { createRoot, type NodeOptions, placementOf, SceneNode } from './node.ts';
import { checkProjection, isometric, type Projection, topDown } from './projection.ts';
import { createView, type SceneView } from './view.ts';

/** Options of a scene. */
export interface SceneOptions {
  /** Default `isometric()`. */
  projection?: Projection;
}

/** A scene's events, with their arguments. */
export interface SceneEvents {
  /** A behaviour, a command or a listener threw. A game passes it on; with no listener, it goes to the console. */
  error: [error: unknown];
}

/** Options of `Scene.nearest`. */
export interface NearestNodeOptions {
  /** Only nodes with this tag. By default, with any. */
  tag?: string;
  /** Default 1. */
  count?: number;
  /** In tiles. By default there is no limit. */
  maxDistance?: number;
  /** Is asked of the nearest first, until enough have passed. */
  filter?(node: SceneNode): boolean;
}

/**
 * One level: a tree of nodes, a HUD, a camera and a scheduler. It runs headless, and needs no game.
 *
 * @example
 * ```js
 * import { Scene } from 'wayfield/engine';
 *
 * const scene = new Scene();
 * const cart = scene.add({ x: 4, y: 2, tag: 'cart' });
 * const torch = cart.add({ x: 1 }); // a child's position counts from its parent's
 * console.log(torch.worldTransform().x); // 5
 * console.log(scene.within({ x: 0, y: 0 }, 5, 'cart').length); // 1
 * ```
 */
export class Scene extends Owner {
  /** It cannot be changed. */
  readonly projection: Projection;
  /** The parent of all that is in the world. */
  readonly root: SceneNode;
  /** The parent of all that is fixed to the screen. It is drawn over the world, in CSS pixels. */
  readonly hud: SceneNode;
  /** It starts on the corner of tile (0, 0), at zoom 1. */
  readonly camera: Camera;
  /** It runs on the scene's time, and its commands end with the scene. */
  readonly scheduler: Scheduler;
  /** The world as it is drawn. */
  readonly view: SceneView;
  /** The HUD as it is drawn. */
  readonly hudView: SceneView;
  readonly #events = new Events<SceneEvents>(['error'], 'Scene');
  readonly #behaviours: Behaviours;
  readonly #world: Layout;
  readonly #layouts: readonly Layout[];
  #isStepping = false;
  #isLeaving = false;

  constructor(options: SceneOptions = {}) {
    super();
    checkOptions('new Scene', options);
    const { projection = isometric() } = options;
    checkProjection('new Scene', projection);
    const report = (error: unknown): void => this.#events.report(error);
    const world = new Layout(projection, false, report);
    const hud = new Layout(topDown({ tileWidth: 1 }), true, report);
    let lastId = 0;
    this.projection = projection;
    this.scheduler = new Scheduler({ onError: report });
    this.#behaviours = new Behaviours(report);
    this.#world = world;
    this.#layouts = [world, hud];
    this.view = createView(world);
    this.hudView = createView(hud);
    const shared = { scene: this, behaviours: this.#behaviours, nextId: () => ++lastId };
    this.root = createRoot({ ...shared, layout: world }, 'root');
    this.hud = createRoot({ ...shared, layout: hud }, 'hud');
    this.camera = new Camera(projection, () => {
      Object.assign(hud.screen, { width: this.camera.width, height: this.camera.height });
      this.hud.refresh();
    });
  }

  /** The seconds that it has been stepped by. */
  get time(): number {
    return this.scheduler.time;
  }

  /** The number of nodes, the two roots apart. */
  get size(): number {
    return this.#layouts.reduce((sum, { byId }) => sum + Math.max(byId.size - 1, 0), 0);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof SceneEvents>(event: Name, listener: Listener<SceneEvents[Name]>, options?: Owned): () => void {
    this.#checkAlive('Scene.on');
    return this.#events.on(event, listener, options);
  }

  /** Adds a node to the root. */
  add<Data extends object = object>(options?: NodeOptions<Data>): SceneNode<Data> {
    this.#checkAlive('Scene.add');
    return this.root.add(options);
  }

  /** The first node with a name, in the world or else on the HUD. */
  find(name: string): SceneNode | undefined {
    checkText('Scene.find', 'name', name);
    return this.root.find(name) ?? this.hud.find(name);
  }

  /** The top interactive node at a point of the screen, on the HUD or else in the world. */
  pick(screen: Point): SceneNode | undefined {
    checkPoint('Scene.pick', 'screen', screen);
    this.#checkAlive('Scene.pick');
    return this.hudView.pick(screen) ?? this.view.pick(this.camera.screenToPixel(screen));
  }

  /** The nodes with a tag, or with any, within a distance of a point or of a node. That node is left out. */
  within(centre: Point | SceneNode, radius: number, tag?: string): SceneNode[] {
    const { x, y } = this.#locate('Scene.within', centre);
    checkDistance('Scene.within', 'radius', radius);
    checkOptionalText('Scene.within', 'tag', tag);
    return this.#nodesOf(this.#world.tagged.within(x, y, radius)).filter(
      (node) => node !== centre && (tag ?? node.tag) === node.tag,
    );
  }

  /** The nearest nodes with a tag, nearest first. A node that is the centre is left out. */
  nearest(centre: Point | SceneNode, options: NearestNodeOptions = {}): SceneNode[] {
    const { x, y } = this.#locate('Scene.nearest', centre);
    checkOptions('Scene.nearest', options);
    const { tag, count = 1, maxDistance = Infinity, filter } = options;
    checkOptionalText('Scene.nearest', 'tag', tag);
    checkCount('Scene.nearest', 'count', count);
    checkDistance('Scene.nearest', 'maxDistance', maxDistance);
    checkOptionalFunction('Scene.nearest', 'filter', filter);
    const passes = (id: number): boolean => {
      const node = this.#world.byId.get(id)?.node;
      return node !== undefined && node !== centre && (tag ?? node.tag) === node.tag && (!filter || filter(node));
    };
    return this.#nodesOf(this.#world.tagged.nearest(x, y, { count, maxDistance, filter: passes }));
  }

  /** Runs the commands that fall due, and then the three hooks of every behaviour. A paused scene stands still. */
  step(seconds: number): void {
    checkAmount('Scene.step', 'seconds', seconds, 0);
    this.#checkAlive('Scene.step');
    if (this.#isStepping) throw new Error('Scene.step: a step is already running');
    for (const layout of this.#layouts) layout.beginStep();
    this.#isStepping = true;
    if (!this.isPaused) {
      this.#behaviours.beginStep();
      this.scheduler.advance(seconds);
      for (const hook of STEP_HOOKS) this.#behaviours.run(hook, seconds);
    }
    this.#isStepping = false;
    for (const layout of this.#layouts) layout.endStep();
  }

  /** Gets a frame ready to draw, `blend` of the way through the last step: runs per-frame commands, and moves the camera. */
  prepareFrame(blend: number, seconds: number): void {
    checkAmount('Scene.prepareFrame', 'blend', blend, 0, 1);
    checkAmount('Scene.prepareFrame', 'seconds', seconds, 0);
    this.#checkAlive('Scene.prepareFrame');
    for (const layout of this.#layouts) layout.blend = blend;
    if (!this.isPaused && seconds > 0) this.scheduler.runFrame(seconds);
    this.camera.update(seconds);
  }

  /** Passes an error to the `error` listeners, or to the console if there are none. */
  report(error: unknown): void {
    this.#events.report(error);
  }

  /** Destroys every node, ends every command, releases what the scene owns, and frees its indexes. */
  override destroy(): void {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    this.root.destroy();
    this.hud.destroy();
    this.#behaviours.guard(() => super.destroy());
    this.scheduler.clear();
    this.camera.follow(undefined);
    for (const layout of this.#layouts) layout.dispose();
  }

  #checkAlive(method: string): void {
    checkAlive(method, 'scene', this.isDestroyed);
  }

  #locate(method: string, centre: Point | SceneNode): Point {
    this.#checkAlive(method);
    this.#world.sync();
    if (centre instanceof SceneNode) return placementOf(centre).now;
    checkPoint(method, 'centre', centre);
    return centre;
  }

  #nodesOf(ids: readonly number[]): SceneNode[] {
    return ids.flatMap((id) => this.#world.byId.get(id)?.node ?? []);
  }
}

/** Undefined passes. */
export function checkScene(method: string, scene: Scene | undefined): void {
  if (scene !== undefined && !(scene instanceof Scene)) throw wrongType(method, 'scene', 'a Scene', scene);
  checkAlive(method, 'scene', scene?.isDestroyed);
}
