import { checkInteger, checkOptions, MAX_UINT32 } from '../../common/check.ts';
import type { Listener } from '../../common/listeners.ts';
import { checkAlive } from './check.ts';
import { Renderer, type RendererOptions } from './draw/renderer.ts';
import { Events } from './events.ts';
import { Input } from './input/input.ts';
import { disposeOf, type Owned, Owner, TEAR_DOWN } from './owner.ts';
import { checkScene } from './scene/scene.ts';
import type { Scene } from './scene/types.ts';
import { Loop, type LoopOptions } from './time/loop.ts';
import { Scheduler } from './time/scheduler.ts';

/** Options of a game. */
export interface GameOptions
  extends Pick<LoopOptions, 'stepRate' | 'longestFrameMs' | 'longestFrame'>,
    RendererOptions {
  /** Where to draw and to listen. Without one the game is headless. */
  canvas?: HTMLCanvasElement;
  /** The first scene. */
  scene?: Scene;
}

/** What the stages of a frame took, in milliseconds. */
export interface FrameStats {
  /** Picking, pointer hooks and the input's listeners. */
  input: number;
  /** All of its steps. */
  update: number;
  /** Per-frame commands, the camera, culling, ordering and drawing. */
  draw: number;
  /** How many it ran. It may be none, on a fast screen or while paused. */
  steps: number;
}

/** A game's events, with their arguments. */
export interface GameEvents {
  /** The scene has changed, and the old one is disposed. */
  scene: [scene: Scene | undefined];
  /** A frame has been drawn. */
  frame: [stats: Readonly<FrameStats>];
  /** A behaviour, a command, a look or a listener threw, and the game went on. With no listener, it goes to the console. */
  error: [error: unknown];
}

/**
 * Joins a loop, input, a scheduler, a renderer and the current scene. A page may run any number of games. `dispose`
 * stops the loop, disposes of the scene, and releases the canvas.
 *
 * @example
 * ```js
 * import { circle, Game, Scene } from 'wayfield/engine';
 *
 * const canvas = globalThis.document?.querySelector('canvas'); // without one, the game is headless
 * const game = new Game({ canvas, scene: new Scene() });
 * game.scene.add({ x: 2, y: 3, look: circle({ radius: 8, fill: 'gold' }) });
 * if (canvas) game.start();
 * else game.step(60);
 * ```
 */
export class Game extends Owner {
  /** For the time scale, and to stop it or advance it by hand. */
  readonly loop: Loop;
  /** It listens to the canvas. Headless, `push` feeds it. */
  readonly input = new Input();
  /** For commands that outlive a scene. */
  readonly scheduler: Scheduler;
  /** Undefined if the game is headless. */
  readonly renderer: Renderer | undefined;
  readonly #events = new Events<GameEvents>(['scene', 'frame', 'error'], 'Game');
  readonly #stats: FrameStats = { input: 0, update: 0, draw: 0, steps: 0 };
  readonly #report = (error: unknown): void => this.#events.report(error);
  #scene: Scene | undefined;
  #stopInput: (() => void) | undefined;

  constructor(options: GameOptions = {}) {
    super();
    checkOptions('new Game', options);
    const { canvas, scene, stepRate, longestFrameMs, longestFrame } = options;
    checkScene('new Game', scene);
    this.loop = new Loop({
      stepRate,
      longestFrameMs,
      longestFrame,
      input: () => this.#deliverInput(),
      step: (seconds) => this.#step(seconds),
      draw: (blend, seconds) => this.#draw(blend, seconds),
    });
    this.scheduler = new Scheduler({ onError: this.#report });
    this.input.on('error', this.#report);
    this.renderer = canvas === undefined ? undefined : new Renderer(canvas, options);
    this.scene = scene;
    if (canvas !== undefined) this.#stopInput = this.input.attach(canvas);
  }

  /**
   * Setting another disposes of the old one at once, with all that it owns. That is safe from any hook. What the old
   * scene's `dispose` throws goes to the `error` event.
   */
  get scene(): Scene | undefined {
    return this.#scene?.isDisposed ? undefined : this.#scene;
  }

  set scene(scene: Scene | undefined) {
    checkScene('Game.scene', scene);
    if (scene) checkAlive('Game.scene', 'game', this.isDisposed);
    const old = this.#scene;
    if (scene === old) return;
    this.#scene = scene;
    scene?.on('error', this.#report);
    if (old && scene?.camera.width === 0) scene.camera.resize(old.camera.width, old.camera.height);
    if (scene) this.renderer?.fit(scene);
    if (old) disposeOf(old, this.#report);
    this.#events.emit('scene', scene);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof GameEvents>(event: Name, listener: Listener<GameEvents[Name]>, options?: Owned): () => void {
    checkAlive('Game.on', 'game', this.isDisposed);
    return this.#events.on(event, listener, options);
  }

  /** Starts the loop. */
  start(): void {
    checkAlive('Game.start', 'game', this.isDisposed);
    this.loop.start();
  }

  /** Runs frames of exactly one step each by hand, whatever the loop's time scale, and even if it is paused. */
  step(count = 1): void {
    checkInteger('Game.step', 'count', count, 0, MAX_UINT32);
    checkAlive('Game.step', 'game', this.isDisposed);
    for (let frame = 0; frame < count && !this.isDisposed; frame++) {
      this.#deliverInput();
      this.#step(this.loop.stepSeconds);
      this.#draw(1, this.loop.stepSeconds);
    }
  }

  /** Stops the steps and what the game owns. Input and drawing go on, so that a button can resume it. */
  override pause(): void {
    super.pause();
    this.loop.pause();
  }

  /** Goes on where it paused. */
  override resume(): void {
    super.resume();
    this.loop.resume();
  }

  /** Stops the loop, disposes of the scene, and releases the canvas. A second call does nothing. */
  protected override [TEAR_DOWN](): void {
    this.loop.stop();
    this.#stopInput?.();
    this.#stopInput = undefined;
    this.scene = undefined;
    this.renderer?.dispose();
    this.scheduler.clear();
    super[TEAR_DOWN]();
  }

  #deliverInput(): void {
    const began = performance.now();
    this.input.deliver(() => this.scene);
    Object.assign(this.#stats, { input: performance.now() - began, update: 0, steps: 0 });
  }

  #step(seconds: number): void {
    const began = performance.now();
    this.scheduler.advance(seconds);
    this.scene?.step(seconds);
    this.input.endStep();
    this.#stats.update += performance.now() - began;
    this.#stats.steps++;
  }

  #draw(blend: number, seconds: number): void {
    const began = performance.now();
    if (seconds > 0) this.scheduler.runFrame(seconds);
    this.scene?.prepareFrame(blend, seconds);
    if (this.isDisposed) return;
    this.renderer?.draw(this.scene);
    this.#stats.draw = performance.now() - began;
    this.#events.emit('frame', this.#stats);
  }
}
