import { Resource } from '../../../bindings/runtime/handle.ts';
import type { Box } from '../../../bindings/types.ts';
import { checkBoolean, checkDistance, checkFunction, checkOptions, wrongType } from '../../../common/check.ts';
import { checkAmount, checkNotDisposed, checkOptionalText } from '../check.ts';
import { CACHED } from '../scene/rows.ts';
import { checkScene } from '../scene/scene.ts';
import type { Look, Scene, SceneNode, SceneView } from '../scene/types.ts';
import { layoutOf } from '../scene/view.ts';
import { CameraSnap } from './camera-snap.ts';
import { type OnFailure, Painter, unwind, type Viewport } from './painter.ts';
import { SubtreeCache } from './subtree-cache.ts';
import { Surface } from './surface.ts';

/** Options of a renderer. */
export interface RendererOptions {
  /** A CSS colour. By default the page shows through. */
  background?: string;
  /** False keeps the edges of scaled pixel art hard. Default true. */
  smoothing?: boolean;
  /** The canvas's pixels per CSS pixel. By default it follows the screen's. */
  pixelRatio?: number;
  /** The most that the bitmaps of cached nodes take together. Default 64 MiB. */
  maxCacheBytes?: number;
}

/** Draws over a finished frame, in CSS pixels of the screen. */
export type Overlay = (context: CanvasRenderingContext2D, scene: Scene) => void;

const DEFAULT_CACHE_BYTES = 64 * 2 ** 20;

/** Draws scenes on a canvas. CSS decides how large that is, or else its `width` and `height` do. */
export class Renderer extends Resource {
  /** Its `width` and `height` count device pixels, so read the screen's size from the camera. */
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #surface: Surface;
  readonly #cache: SubtreeCache;
  readonly #snap = new CameraSnap();
  readonly #smoothing: boolean;
  readonly #overlays = new Set<{ draw: Overlay }>();
  readonly #failedLooks = new WeakMap<SceneNode, Look>();
  #background: string | undefined;
  #drawnCount = 0;
  #isDisposed = false;

  constructor(canvas: HTMLCanvasElement, options: RendererOptions = {}) {
    super();
    const method = 'new Renderer';
    if (typeof canvas?.getContext !== 'function' || !canvas.style)
      throw wrongType(method, 'canvas', 'a canvas element', canvas);
    checkOptions(method, options);
    const { background, smoothing = true, pixelRatio, maxCacheBytes = DEFAULT_CACHE_BYTES } = options;
    checkOptionalText(method, 'background', background);
    checkBoolean(method, 'smoothing', smoothing);
    if (pixelRatio !== undefined) checkAmount(method, 'pixelRatio', pixelRatio, 0.1, 16);
    checkDistance(method, 'maxCacheBytes', maxCacheBytes);
    const context = canvas.getContext('2d');
    if (!context) throw new Error(`${method}: the canvas already has a context that is not '2d'`);
    this.canvas = canvas;
    this.#context = context;
    this.#background = background;
    this.#smoothing = smoothing;
    this.#cache = new SubtreeCache(maxCacheBytes);
    this.#surface = new Surface(canvas, pixelRatio);
  }

  /** A CSS colour, or undefined to let the page show through. */
  get background(): string | undefined {
    return this.#background;
  }

  set background(background: string | undefined) {
    checkOptionalText('Renderer.background', 'background', background);
    this.#background = background;
  }

  /** How many nodes the last frame drew. A cached node counts as one. */
  get drawnCount(): number {
    return this.#drawnCount;
  }

  /** What the bitmaps of cached nodes take now. */
  get cacheBytes(): number {
    return this.#cache.bytes;
  }

  /** Draws over every frame from now on, and returns a function that stops. */
  addOverlay(draw: Overlay): () => void {
    checkFunction('Renderer.addOverlay', 'draw', draw);
    this.#checkAlive('Renderer.addOverlay');
    const overlay = { draw };
    this.#overlays.add(overlay);
    return () => void this.#overlays.delete(overlay);
  }

  /** Measures the canvas, and gives its size to a scene's camera. `draw` does this too. */
  fit(scene: Scene | undefined): void {
    this.#fit('Renderer.fit', scene);
  }

  /**
   * Draws the world, the HUD and the overlays; without a scene, only the background. What a look throws goes to the
   * scene's `error` event, once for each node, and the rest is still drawn.
   */
  draw(scene: Scene | undefined): void {
    this.#fit('Renderer.draw', scene);
    this.#clear();
    this.#cache.beginFrame();
    this.#drawnCount = 0;
    if (!scene) return;
    const { ratio, width, height } = this.#surface;
    const { zoom, view } = scene.camera;
    const scale = zoom * ratio;
    const centre = this.#snap.centreOf(scene, scale);
    const x = Math.round((width * ratio) / 2) - centre.x;
    const y = Math.round((height * ratio) / 2) - centre.y;
    this.#drawView(scene, scene.view, view, { scale, x, y });
    this.#drawView(scene, scene.hudView, { minX: 0, minY: 0, maxX: width, maxY: height }, { scale: ratio, x: 0, y: 0 });
    for (const { draw } of this.#overlays) this.#drawOverlay(scene, draw);
  }

  /** Frees its bitmaps, and leaves the canvas blank and as it was. A second call does nothing. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#overlays.clear();
    this.#cache.clear();
    this.#surface.release();
  }

  #fit(method: string, scene: Scene | undefined): void {
    checkScene(method, scene);
    this.#checkAlive(method);
    this.#surface.fit();
    scene?.camera.resize(this.#surface.width, this.#surface.height);
  }

  #checkAlive(method: string): void {
    checkNotDisposed(method, 'renderer', this.#isDisposed);
  }

  #clear(): void {
    const context = this.#context;
    const { width, height } = this.canvas;
    unwind(context);
    context.resetTransform();
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = this.#smoothing;
    context.clearRect(0, 0, width, height);
    if (this.#background === undefined) return;
    context.save();
    context.fillStyle = this.#background;
    context.fillRect(0, 0, width, height);
    context.restore();
  }

  #drawView(scene: Scene, view: SceneView, box: Box, viewport: Viewport): void {
    // A look, or a listener to its error, may have ended the scene or the game.
    if (scene.isDisposed || this.#isDisposed) return;
    const layout = layoutOf(view);
    const painter = new Painter(this.#context, layout, viewport, this.#onFailure);
    const { rows } = layout;
    for (const row of layout.visibleIn(box)) {
      const root = rows.has(row, CACHED) && rows.placementOf(row).node;
      const cached = root && view.cacheOf(root);
      if (cached) this.#cache.paint(painter, root, cached);
      else painter.paint(row);
      this.#drawnCount++;
    }
  }

  #drawOverlay(scene: Scene, draw: Overlay): void {
    if (scene.isDisposed) return;
    const context = this.#context;
    const { ratio } = this.#surface;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.globalAlpha = 1;
    try {
      draw(context, scene);
    } catch (error) {
      scene.report(error);
    }
    unwind(context);
  }

  readonly #onFailure: OnFailure = (error, node, look) => {
    if (this.#failedLooks.get(node) === look) return;
    this.#failedLooks.set(node, look);
    node.scene.report(error);
  };
}
