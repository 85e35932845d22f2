// What a grid's wrapper keeps beside the kernel's grid. Profiles, goal sets, fields and searches hold it too, which keeps
// the grid from being collected under them.

import { badNumber, checkInteger } from '../../common/check.ts';
import { Listeners } from '../../common/listeners.ts';
import type { Runtime } from '../runtime/kernel.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import { readPoint } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import { createGrid, type Topology } from './costs.ts';
import { type PathExports, pathKernel, pathKernelFor } from './kernel.ts';
import type { EditListener, GridLink } from './types.ts';

type Rectangle = Parameters<EditListener>;

function checkIndex(method: string, name: string, value: number, limit: number): void {
  if (!(typeof value === 'number' && value >= 0 && value < limit)) {
    throw badNumber(method, name, `on the map, from 0 to below ${limit}`, value);
  }
}

export class GridCore {
  readonly runtime: Runtime<PathExports>;
  readonly handle: NestedHandle;
  /** By id, in the order in which they were added. */
  readonly links = new Map<number, GridLink>();
  lastLinkId = 0;
  readonly listeners = new Listeners<Rectangle>();

  constructor(
    method: string,
    readonly width: number,
    readonly height: number,
    readonly topology: Topology,
    costs: ArrayLike<number> | undefined,
  ) {
    const grid = createGrid(method, width, height, topology, costs);
    this.runtime = pathKernel.get();
    this.handle = new NestedHandle(this, grid, this.runtime.exports.destroy, 'grid');
  }

  /** For a crowd, which must not import the path kernel. */
  kernelFor(method: string): Runtime<PathExports> {
    return pathKernelFor(method);
  }

  /** The tile of a point that must lie on the map. */
  readTile(method: string, name: string, point: Point): Point {
    const { x, y } = readPoint(method, name, point);
    checkIndex(method, `${name}.x`, x, this.width);
    checkIndex(method, `${name}.y`, y, this.height);
    return { x: x | 0, y: y | 0 };
  }

  /** The grid's address, for a method that takes a tile on the map. */
  addressFor(method: string, x: number, y: number): number {
    checkIndex(method, 'x', x, this.width);
    checkIndex(method, 'y', y, this.height);
    return this.handle.address(method);
  }

  /** The same for a rectangle that must lie wholly on the map. */
  addressForArea(method: string, x: number, y: number, width: number, height: number): number {
    const grid = this.addressFor(method, x, y);
    checkInteger(method, 'width', width, 0, this.width - Math.floor(x));
    checkInteger(method, 'height', height, 0, this.height - Math.floor(y));
    return grid;
  }

  /** Tells every listener of the rectangles of one edit, and then throws the first error of any. */
  announce(...rectangles: Rectangle[]): void {
    if (this.listeners.isEmpty) return;
    const errors: unknown[] = [];
    for (const [x, y, width, height] of rectangles) {
      this.listeners.call((error) => errors.push(error), Math.floor(x), Math.floor(y), width, height);
    }
    if (errors.length > 0) throw errors[0];
  }
}
