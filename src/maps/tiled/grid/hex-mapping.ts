// How a map lies on a `HexGrid`. Hexes are as Tiled outlines them, which is seldom regular.

import type { HexLayout } from '../../../../bindings/path/types.ts';
import type { Point } from '../../../../bindings/types.ts';
import type { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { floored, type GridMapping, shiftedCells } from './mapping.ts';
import { transformed } from './outlines.ts';
import { type OnSpan, rasterizeOutline, type TileRows } from './scanline.ts';

export interface HexMapping extends GridMapping {
  layout: HexLayout;
}

/** The hex that holds a point. Between the middles of two rows, the border is a zigzag. */
function hexAt({ x, y }: Point, { tip, shiftOf }: TileRows): Point {
  const upper = Math.floor(y - 0.5);
  const along = x - shiftOf(upper);
  const offCentre = Math.abs(along - Math.floor(along) - 0.5);
  const row = y < upper + 1 + tip * (1 - 4 * offCentre) ? upper : upper + 1;
  return floored({ x: x - shiftOf(row), y: row });
}

export function hexMapping(map: TiledMap, stagger: Stagger): HexMapping {
  const { step, pitch, overlap, shiftsColumns } = stagger;
  const cells = shiftedCells(map);
  const first = stagger.orient(cells.cellOf({ x: 0, y: 0 }));
  const size = stagger.orient({ x: cells.width, y: cells.height });
  const rows: TileRows = {
    width: size.x,
    height: size.y,
    tip: overlap / 2 / pitch,
    // An infinite map that starts on an odd line has its odd lines on the grid's even ones.
    shiftOf: (row) => stagger.shiftOf(first.y + row),
  };
  const toRows = (screen: Point): Point => {
    const { x, y } = stagger.orient(screen);
    return { x: x / step - first.x, y: (y - overlap / 2) / pitch - first.y };
  };
  return {
    ...cells,
    layout: `${rows.shiftOf(0) ? 'even' : 'odd'}-${shiftsColumns ? 'q' : 'r'}`,
    bottomLeftOf: (cell) => stagger.bottomLeftOf(cell),
    rasterize(outline, tolerance, onSpan) {
      const onColumnSpan: OnSpan = (x, top, bottom) => {
        for (let y = top; y <= bottom; y++) onSpan(y, x, x);
      };
      rasterizeOutline(transformed(outline, toRows), tolerance, rows, shiftsColumns ? onColumnSpan : onSpan);
    },
    tileAt: (pixel) => stagger.orient(hexAt(toRows(pixel), rows)),
    centreOf: (tile) => stagger.centreOf(cells.cellOf(tile)),
  };
}
