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
import { type Owned, Owner, TEAR_DOWN } from '../owner.ts';
import { Scheduler } from '../time/scheduler.ts';
import { Behaviours, STEP_HOOKS } from './behaviour.ts';
import { Camera } from './camera.ts';
import { Layout } from './layout.ts';
import { createRoot, isNode, placementOf } from './node.ts';
import { checkProjection, isometric, type Projection, topDown } from './projection.ts';
import type * as types from './types.ts';
import { SceneView } from './view.ts';

/** Options of a scene. */
export interface SceneOptions {
  /** Default `isometric()`. */
  projection?: Projection;
}

export class Scene extends Owner implements types.Scene {
  readonly projection: Projection;
  readonly root: types.SceneNode;
  readonly hud: types.SceneNode;
  readonly camera: types.Camera;
  readonly scheduler: Scheduler;
  readonly view: types.SceneView;
  readonly hudView: types.SceneView;
  readonly #events = new Events<types.SceneEvents>(['error'], 'Scene');
  readonly #behaviours: Behaviours;
  readonly #world: Layout;
  readonly #layouts: readonly Layout[];
  #isStepping = false;
  #isDisposing = false;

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
    this.view = new SceneView(world);
    this.hudView = new SceneView(hud);
    const shared = { scene: this, behaviours: this.#behaviours, nextId: () => ++lastId };
    this.root = createRoot({ ...shared, layout: world }, 'root');
    this.hud = createRoot({ ...shared, layout: hud }, 'hud');
    this.camera = new Camera(projection, () => {
      Object.assign(hud.screen, { width: this.camera.width, height: this.camera.height });
      this.hud.refresh();
    });
  }

  get time(): number {
    return this.scheduler.time;
  }

  get size(): number {
    return this.#layouts.reduce((sum, { byId }) => sum + Math.max(byId.size - 1, 0), 0);
  }

  on<Name extends keyof types.SceneEvents>(
    event: Name,
    listener: Listener<types.SceneEvents[Name]>,
    options?: Owned,
  ): () => void {
    this.#checkAlive('Scene.on');
    return this.#events.on(event, listener, options);
  }

  add<Data extends object = object>(options?: types.NodeOptions<Data>): types.SceneNode<Data> {
    this.#checkAlive('Scene.add');
    return this.root.add(options);
  }

  find(name: string): types.SceneNode | undefined {
    checkText('Scene.find', 'name', name);
    return this.root.find(name) ?? this.hud.find(name);
  }

  pick(screen: Point): types.SceneNode | undefined {
    checkPoint('Scene.pick', 'screen', screen);
    this.#checkAlive('Scene.pick');
    return this.hudView.pick(screen) ?? this.view.pick(this.camera.screenToPixel(screen));
  }

  within(centre: Point | types.SceneNode, radius: number, tag?: string): types.SceneNode[] {
    const { x, y } = this.#locate('Scene.within', centre);
    checkDistance('Scene.within', 'radius', radius);
    checkOptionalText('Scene.within', 'tag', tag);
    return this.#nodesOf(this.#world.tagged.within(x, y, radius)).filter(
      (node) => node !== centre && (tag ?? node.tag) === node.tag,
    );
  }

  nearest(centre: Point | types.SceneNode, options: types.NearestNodeOptions = {}): types.SceneNode[] {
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

  prepareFrame(blend: number, seconds: number): void {
    checkAmount('Scene.prepareFrame', 'blend', blend, 0, 1);
    checkAmount('Scene.prepareFrame', 'seconds', seconds, 0);
    this.#checkAlive('Scene.prepareFrame');
    for (const layout of this.#layouts) layout.blend = blend;
    if (!this.isPaused && seconds > 0) this.scheduler.runFrame(seconds);
    this.camera.update(seconds);
  }

  report(error: unknown): void {
    this.#events.report(error);
  }

  protected override [TEAR_DOWN](): void {
    if (this.#isDisposing) return;
    this.#isDisposing = true;
    this.root.dispose();
    this.hud.dispose();
    this.#behaviours.guard(() => super[TEAR_DOWN]());
    this.scheduler.clear();
    this.camera.follow(undefined);
    for (const layout of this.#layouts) layout.dispose();
  }

  #checkAlive(method: string): void {
    checkAlive(method, 'scene', this.isDisposed);
  }

  #locate(method: string, centre: Point | types.SceneNode): Point {
    this.#checkAlive(method);
    this.#world.sync();
    if (isNode(centre)) return placementOf(centre).current;
    checkPoint(method, 'centre', centre);
    return centre;
  }

  #nodesOf(ids: readonly number[]): types.SceneNode[] {
    return ids.flatMap((id) => this.#world.byId.get(id)?.node ?? []);
  }
}

/** Undefined passes. */
export function checkScene(method: string, scene: types.Scene | undefined): void {
  if (scene !== undefined && !(scene instanceof Scene)) throw wrongType(method, 'scene', 'a Scene', scene);
  checkAlive(method, 'scene', scene?.isDisposed);
}
