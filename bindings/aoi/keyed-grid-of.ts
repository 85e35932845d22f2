// How `AoiViews` reaches `KeyedGrid`. In Node the Colyseus entry is a bundle of its own. Importing the class there would
// bring a second kernel, so `KeyedAoiGrid`, which the main entry exports, carries it under a registered symbol.

import type { KeyedGrid } from './keyed-grid.ts';

const KEYED_GRID = /* @__PURE__ */ Symbol.for('wayfield.KeyedGrid');

export function exposeKeyedGrid(publicClass: object, innerClass: typeof KeyedGrid): void {
  Object.defineProperty(publicClass, KEYED_GRID, { value: innerClass });
}

export function keyedGridOf(publicClass: object): typeof KeyedGrid {
  return Reflect.get(publicClass, KEYED_GRID);
}
