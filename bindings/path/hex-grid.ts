import { checkChoice, checkCoordinate, checkOptions } from '../../common/check.ts';
import { readPoint } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import { readGrid, restoreGrid } from './grid-bytes.ts';
import { GridCore } from './grid-core.ts';
import { Hexes } from './hexes.ts';
import { optionChecks } from './option-checks.ts';
import { addressFor, readOptions } from './query.ts';
import { methodNames, setCore, TileGrid } from './tile-grid.ts';
import { HEX_LAYOUTS, type HexGridOptions, type HexLayout } from './types.ts';

const NAMES = /* @__PURE__ */ methodNames('HexGrid');

function readNearPoint(method: string, name: string, point: Point): Point {
  const copy = readPoint(method, name, point);
  checkCoordinate(method, `${name}.x`, copy.x);
  checkCoordinate(method, `${name}.y`, copy.y);
  return copy;
}

/**
 * A map of hexes to find the cheapest paths on. A step costs the cost of the hex entered, and a cost of 0 is a wall.
 * `range` and `closest` count steps. A unit covers one hex.
 *
 * @example
 * ```js
 * import { HexGrid } from 'wayfield';
 *
 * const grid = new HexGrid(8, 8, { layout: 'odd-r' });
 * grid.fill(3, 0, 1, 3, 0); // a wall
 * console.log(grid.findPath({ x: 1, y: 0 }, { x: 5, y: 0 }).cost); // 7
 * ```
 */
export class HexGrid extends TileGrid {
  readonly #core: GridCore;
  readonly #layout: HexLayout;
  readonly #hexes: Hexes;

  /** A side is at most 32,768 hexes, and the map at most 2²⁴. */
  constructor(width: number, height: number, options: HexGridOptions = {}) {
    const method = 'new HexGrid';
    checkOptions(method, options);
    const { layout = 'odd-r', costs } = options;
    checkChoice(method, 'layout', layout, HEX_LAYOUTS);
    const hexes = new Hexes(layout);
    const core = new GridCore(method, width, height, { layout }, costs);
    super();
    setCore(this, core, NAMES, (leg) => hexes.turnsOf(leg));
    optionChecks.set(this, (caller, given) => addressFor(caller, core, readOptions(caller, core, given).profile));
    this.#core = core;
    this.#layout = layout;
    this.#hexes = hexes;
  }

  /** The grid that `toBytes` described. Bytes that are damaged, or not a `HexGrid`'s, are rejected with the reason. */
  static fromBytes(bytes: Uint8Array): HexGrid {
    const stored = readGrid('HexGrid.fromBytes', bytes, true);
    const grid = new HexGrid(stored.width, stored.height, { ...stored.topology, costs: stored.costs });
    restoreGrid('HexGrid.fromBytes', grid.#core, stored);
    return grid;
  }

  /** Which rows or columns are shifted by half a hex. */
  get layout(): HexLayout {
    return this.#layout;
  }

  /** Those of the six hexes around one that are on the map, walls included. */
  neighbours(tile: Point): Point[] {
    const { width, height } = this;
    const around = this.#hexes.neighbours(readNearPoint('HexGrid.neighbours', 'tile', tile));
    return around.filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
  }

  /** The steps between two hexes, whatever stands in the way. */
  distance(a: Point, b: Point): number {
    return this.#hexes.distance(readNearPoint('HexGrid.distance', 'a', a), readNearPoint('HexGrid.distance', 'b', b));
  }

  /** Where to draw a hex. Neighbouring centres are 1 apart, and the whole map lies just south-east of (0, 0). */
  centreOf(tile: Point): Point {
    return this.#hexes.centreOf(readNearPoint('HexGrid.centreOf', 'tile', tile));
  }

  /** The hex that holds a point, in the coordinates of `centreOf`. It may lie off the map. */
  tileAt(point: Point): Point {
    return this.#hexes.tileAt(readNearPoint('HexGrid.tileAt', 'point', point));
  }
}
