import type { Box } from '../../../../bindings/types.ts';
import { checkChoice, checkInteger, checkOptions } from '../../../../common/check.ts';
import { checkAmount, checkMethods } from '../../check.ts';
import type { Projection } from '../../scene/projection.ts';
import type { DrawInfo, Look, SceneNode } from '../../scene/types.ts';
import { viewOf } from '../../scene/view.ts';
import { paintsPixel } from '../bitmap.ts';
import { blitTiles } from './blit.ts';
import { Cells, MAX_CELL } from './cells.ts';
import { Chunks, MIN_CACHE_BYTES } from './chunks.ts';
import { readTile, type Tile, type TileDefinition } from './tile.ts';
import { type CellLayout, TileGrid, type TileOrder } from './tile-grid.ts';

/** Options of a tile layer. */
export interface TileLayerOptions {
  /** In cells. Empty cells cost nothing. */
  width: number;
  /** In cells. */
  height: number;
  /** The column of its first cell. Default 0. All cells lie within ±2²⁰. */
  x?: number;
  /** The row of its first cell. Default 0. */
  y?: number;
  /** How tiles overlap in a top-down view, as Tiled's render order. Default `'right-down'`. */
  order?: TileOrder;
  /** For staggered cells or hexes, which overlap from the top of the screen down, whatever `order` is. */
  layout?: CellLayout;
  /** The most that its bitmaps take. A view that needs more is drawn less sharply. Default 32 MiB. */
  maxCacheBytes?: number;
}

const ORDERS: readonly TileOrder[] = ['right-down', 'right-up', 'left-down', 'left-up'];
const MAX_FILLED_CELLS = 2 ** 24;
const DEFAULT_CACHE_BYTES = 32 * 2 ** 20;

/**
 * A look made of tiles, whose cell (0, 0) has its corner at the node. It is ordered as one thing, so put a floor on a
 * lower `layer` than what stands on it. Its bitmaps are freed with the last node that has shown it.
 */
export class TileLayer implements Look {
  readonly #grid: TileGrid;
  readonly #maxCacheBytes: number;
  readonly #definitions = new WeakMap<Tile, TileDefinition>();
  readonly #nodes = new Set<SceneNode>();
  #chunks: Chunks | undefined;

  constructor(options: TileLayerOptions) {
    const method = 'new TileLayer';
    checkOptions(method, options);
    const { width, height, x = 0, y = 0, order = 'right-down', layout, maxCacheBytes = DEFAULT_CACHE_BYTES } = options;
    checkInteger(method, 'x', x, -MAX_CELL, MAX_CELL - 1);
    checkInteger(method, 'y', y, -MAX_CELL, MAX_CELL - 1);
    checkInteger(method, 'width', width, 1, MAX_CELL - x);
    checkInteger(method, 'height', height, 1, MAX_CELL - y);
    checkChoice(method, 'order', order, ORDERS);
    if (layout !== undefined) checkMethods(method, 'layout', layout, 'footOf', 'cellNear');
    checkAmount(method, 'maxCacheBytes', maxCacheBytes, MIN_CACHE_BYTES, Infinity);
    this.#grid = new TileGrid({ minX: x, minY: y, maxX: x + width - 1, maxY: y + height - 1 }, order, layout);
    this.#maxCacheBytes = maxCacheBytes;
  }

  /** What its bitmaps take now. */
  get cacheBytes(): number {
    return this.#chunks?.bytes ?? 0;
  }

  /** Undefined for a cell that is empty, or outside the layer. */
  get(x: number, y: number): Tile | undefined {
    checkInteger('TileLayer.get', 'x', x, -MAX_CELL, MAX_CELL);
    checkInteger('TileLayer.get', 'y', y, -MAX_CELL, MAX_CELL);
    return this.#grid.cells.get(x, y)?.tile;
  }

  /** Undefined empties the cell. It shows in the next frame, and only the tiles near it are drawn again. */
  set(x: number, y: number, tile: Tile | undefined): void {
    const { area, cells } = this.#grid;
    checkInteger('TileLayer.set', 'x', x, area.minX, area.maxX);
    checkInteger('TileLayer.set', 'y', y, area.minY, area.maxY);
    const definition = tile === undefined ? undefined : this.#definitionOf('TileLayer.set', tile);
    if (cells.get(x, y) === definition) return;
    cells.set(x, y, definition);
    this.#chunks?.invalidateCell(x, y);
    for (const node of this.#nodes) node.refresh();
  }

  /**
   * Sets every cell to one tile, or to what a function gives for it: all of them or, if one is bad, none. A layer of
   * more than 2²⁴ cells can only be emptied in this way.
   */
  fill(tile: Tile | undefined | ((x: number, y: number) => Tile | undefined)): void {
    const method = 'TileLayer.fill';
    const { minX, minY, maxX, maxY } = this.#grid.area;
    const cells = new Cells();
    if (tile !== undefined) {
      checkInteger(method, "the layer's number of cells", (maxX - minX + 1) * (maxY - minY + 1), 1, MAX_FILLED_CELLS);
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX; x <= maxX; x++) {
          const chosen = typeof tile === 'function' ? tile(x, y) : tile;
          if (chosen !== undefined) cells.set(x, y, this.#definitionOf(method, chosen));
        }
      }
    }
    this.#grid.cells = cells;
    this.#chunks?.clear();
    for (const node of this.#nodes) node.refresh();
  }

  /** All of its cells, and as much more as its largest tile overhangs. */
  boundsIn(projection: Projection): Box {
    return this.#grid.pixelsOf(this.#grid.area, projection);
  }

  /** Draws the tiles in view, from cached chunks. A change of projection or tile size empties the cache. */
  draw(context: CanvasRenderingContext2D, node: SceneNode, info: DrawInfo): void {
    if (!this.#nodes.has(node)) {
      node.hold(() => this.#forget(node));
      this.#nodes.add(node);
    }
    const { kind, tileWidth, tileHeight } = this.#chunks?.projection ?? {};
    const { projection } = info;
    if (kind !== projection.kind || tileWidth !== projection.tileWidth || tileHeight !== projection.tileHeight) {
      this.#chunks?.clear();
      this.#chunks = new Chunks(this.#grid, projection, this.#maxCacheBytes);
    }
    this.#chunks?.draw(context, info, node.scene.time);
  }

  /** Whether a tile covers a pixel. */
  covers(x: number, y: number, node: SceneNode): boolean {
    const { projection } = viewOf(node);
    const tiles = this.#grid.tilesIn({ minX: x, minY: y, maxX: x, maxY: y }, projection);
    const blitOptions = { scale: 1, x: 0, y: 0, spread: 0, seconds: node.scene.time };
    return tiles.length > 0 && paintsPixel(x, y, (context) => blitTiles(context, tiles, blitOptions));
  }

  #definitionOf(method: string, tile: Tile): TileDefinition {
    let definition = this.#definitions.get(tile);
    if (!definition) {
      definition = readTile(method, tile);
      this.#definitions.set(tile, definition);
      this.#grid.includeInOverhang(definition);
    }
    return definition;
  }

  #forget(node: SceneNode): void {
    this.#nodes.delete(node);
    if (this.#nodes.size > 0) return;
    this.#chunks?.clear();
    this.#chunks = undefined;
  }
}
