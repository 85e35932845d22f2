import { Resource } from '../../../bindings/runtime/handle.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkBoolean, checkChoice, checkObject, checkOptions, wrongType } from '../../../common/check.ts';
import { checkAlive, checkMethods, checkNotDisposed, checkPoint } from '../check.ts';
import { Game } from '../game.ts';
import { type InspectedMap, OVERLAY_NAMES, OVERLAYS, type OverlayName } from './overlays.ts';
import { Panel } from './panel.ts';
import { FrameLog, type Timings } from './timings.ts';
import { type TreeRow, TreeView } from './tree.ts';

/** Options of an inspector. */
export interface InspectorOptions {
  /** Where its panel goes; in `document.body` it floats at the top right. Without one there is no panel. */
  parent?: HTMLElement;
  /** For the overlay of walls. */
  map?: InspectedMap;
}

const FRAMES_PER_REFRESH = 30;

function checkMap(method: string, map: InspectedMap | undefined): void {
  if (map === undefined) return;
  checkObject(method, 'map', map);
  checkMethods(method, 'map.grid', map.grid, 'getCost');
  if (map.origin !== undefined) checkPoint(method, 'map.origin', map.origin);
}

/**
 * Shows a game's scene tree, its frame times, and overlays. It follows the game from scene to scene, and ends with it.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 * import { Game, Scene } from 'wayfield/engine';
 * import { Inspector } from 'wayfield/engine/inspector';
 *
 * const game = new Game({ scene: new Scene() });
 * const inspector = new Inspector(game, { map: { grid: new PathGrid(8, 8) } });
 * inspector.toggle('walls'); // draws the grid's walls over the scene
 * ```
 */
export class Inspector extends Resource {
  readonly #game: Game;
  readonly #treeView = new TreeView();
  readonly #log = new FrameLog();
  readonly #shown = new Set<OverlayName>();
  #cleanups: (() => void)[];
  #map: InspectedMap | undefined;
  #panel: Panel | undefined;

  constructor(game: Game, options: InspectorOptions = {}) {
    super();
    const method = 'new Inspector';
    if (!(game instanceof Game)) throw wrongType(method, 'game', 'a Game', game);
    checkAlive(method, 'game', game.isDisposed);
    checkOptions(method, options);
    const { parent, map } = options;
    if (parent !== undefined) checkMethods(method, 'parent', parent, 'appendChild');
    this.#game = game;
    checkMap(method, map);
    this.#map = map;
    let frames = 0;
    this.#cleanups = [
      game.hold(() => this.dispose()),
      game.on('scene', () => this.#panel?.refresh()),
      game.on('frame', (stats) => {
        this.#log.add(stats);
        if (frames++ % FRAMES_PER_REFRESH === 0) this.#panel?.refresh();
      }),
    ];
    if (game.renderer) this.#cleanups.push(game.renderer.addOverlay((context) => this.#draw(context)));
    this.#panel = parent && new Panel(this, parent);
    this.#panel?.refresh();
  }

  /** The grid whose walls it shows. Set another when the level changes. */
  get map(): InspectedMap | undefined {
    return this.#map;
  }

  set map(map: InspectedMap | undefined) {
    checkMap('Inspector.map', map);
    this.#checkAlive('Inspector.map');
    this.#map = map;
  }

  /** The lines of the world's tree and the HUD's, as far as they are open, with 50 children to a page. */
  tree(): TreeRow[] {
    const { scene } = this.#game;
    return scene ? [scene.root, scene.hud].flatMap((root) => this.#treeView.rowsOf(root, 0)) : [];
  }

  /** Over the last 120 frames. Overlays that are on count toward `draw`. */
  timings(): Timings {
    return this.#log.summarise();
  }

  /** An overlay's lines on the screen, whether it is on or not. A closed one ends where it starts. */
  trace(overlay: OverlayName): Point[][] {
    checkChoice('Inspector.trace', 'overlay', overlay, OVERLAY_NAMES);
    const { scene } = this.#game;
    if (!scene) return [];
    return OVERLAYS[overlay].trace(scene, this.#map).map((line) => line.map((at) => scene.camera.pixelToScreen(at)));
  }

  /** Whether an overlay is on. */
  isShown(overlay: OverlayName): boolean {
    checkChoice('Inspector.isShown', 'overlay', overlay, OVERLAY_NAMES);
    return this.#shown.has(overlay);
  }

  /** Turns an overlay on or off. */
  show(overlay: OverlayName, isShown = true): void {
    checkChoice('Inspector.show', 'overlay', overlay, OVERLAY_NAMES);
    checkBoolean('Inspector.show', 'isShown', isShown);
    this.#checkAlive('Inspector.show');
    if (isShown) this.#shown.add(overlay);
    else this.#shown.delete(overlay);
    this.#panel?.refresh();
  }

  /** Turns an overlay off if it is on, and on if it is off. */
  toggle(overlay: OverlayName): void {
    checkChoice('Inspector.toggle', 'overlay', overlay, OVERLAY_NAMES);
    this.#checkAlive('Inspector.toggle');
    this.show(overlay, !this.#shown.has(overlay));
  }

  /** Removes its panel, its overlays and its listeners. A second call does nothing. */
  dispose(): void {
    for (const cleanup of this.#cleanups) cleanup();
    this.#cleanups = [];
    this.#panel?.element.remove();
    this.#panel = this.#map = undefined;
    this.#shown.clear();
  }

  #checkAlive(method: string): void {
    checkNotDisposed(method, 'inspector', this.#cleanups.length === 0);
  }

  #draw(context: CanvasRenderingContext2D): void {
    context.lineJoin = 'round';
    for (const overlay of OVERLAY_NAMES) if (this.#shown.has(overlay)) this.#drawOverlay(context, overlay);
  }

  #drawOverlay(context: CanvasRenderingContext2D, overlay: OverlayName): void {
    const { colour } = OVERLAYS[overlay];
    context.beginPath();
    for (const line of this.trace(overlay)) {
      context.moveTo(line[0].x, line[0].y);
      for (const { x, y } of line.slice(1)) context.lineTo(x, y);
    }
    context.fillStyle = `${colour}50`;
    context.strokeStyle = colour;
    context.lineWidth = overlay === 'routes' ? 2 : 1;
    if (overlay === 'walls') context.fill();
    context.stroke();
  }
}
