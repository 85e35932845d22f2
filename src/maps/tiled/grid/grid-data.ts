// A grid's costs and terrain while they are worked out, before the kernel has them.

import type { TileGrid } from '../../../../bindings/path/tile-grid.ts';
import { MAX_SIDE, MAX_TILES } from '../../../../bindings/runtime/points.ts';
import type { Point } from '../../../../bindings/types.ts';
import type { TiledMap } from '../types.ts';
import type { GridMapping } from './mapping.ts';

function checkSize(method: string, map: TiledMap, { width, height }: GridMapping, kind: string): void {
  if (width * height > 0 && width * height <= MAX_TILES && Math.max(width, height) <= MAX_SIDE) return;
  const { minX, minY, maxX, maxY } = map.bounds;
  const turned = map.orientation === 'staggered' ? `, which turned by 45° need ${width} × ${height}` : '';
  const limits = `a ${kind} takes 1 to ${MAX_TILES} tiles, and at most ${MAX_SIDE} a side`;
  throw new RangeError(`${method}: ${map.path} spans ${maxX - minX} × ${maxY - minY} tiles${turned}, but ${limits}`);
}

export class GridData {
  readonly mapping: GridMapping;
  readonly costs: Float32Array;
  readonly terrain: Uint8Array;

  /** `kind` is the class of the grid, for an error. */
  constructor(method: string, map: TiledMap, mapping: GridMapping, kind: string) {
    checkSize(method, map, mapping, kind);
    this.mapping = mapping;
    this.costs = new Float32Array(mapping.width * mapping.height);
    this.terrain = new Uint8Array(this.costs.length);
  }

  /** -1, which a typed array ignores, if the cell is off the grid. */
  indexOf(cell: Point): number {
    const { width, height } = this.mapping;
    const { x, y } = this.mapping.tileOf(cell);
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
  }

  /** Copies each run of equal terrain. A grid with no terrain gets no call, and so spends no memory on it. */
  copyTerrainTo(grid: TileGrid): void {
    const { width, height } = this.mapping;
    for (let y = 0; y < height; y++) {
      const row = this.terrain.subarray(y * width, (y + 1) * width);
      for (let start = 0, end = 1; start < width; start = end++) {
        while (end < width && row[end] === row[start]) end++;
        if (row[start] !== 0) grid.fillTerrain(start, y, end - start, 1, row[start]);
      }
    }
  }
}
