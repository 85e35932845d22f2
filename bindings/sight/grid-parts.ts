// How other objects reach into a `SightGrid`. The kernel comes with the grid, so that code which merely accepts a grid
// does not bring the sight binary into a bundle.

import { wrongType } from '../../common/check.ts';
import type { Runtime } from '../runtime/kernel.ts';
import type { NestedHandle } from '../runtime/nested-handle.ts';
import type { SightExports } from './kernel.ts';

export interface GridParts {
  readonly handle: NestedHandle;
  kernelFor(method: string): Runtime<SightExports>;
}

export const partsByGrid: WeakMap<object, GridParts> = new WeakMap();

/** For an object that depends on a grid. It throws if `sight` is none. */
export function partsOfGrid(method: string, name: string, sight: object): GridParts {
  const parts = partsByGrid.get(sight);
  if (!parts) throw wrongType(method, name, 'a SightGrid', sight);
  return parts;
}
