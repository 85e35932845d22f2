import { checkCoordinate, checkObject, checkOrder } from '../../common/check.ts';
import type { Box } from '../types.ts';

/** Returns a copy. */
export function checkBounds(method: string, bounds: Box, name = 'bounds'): Box {
  checkObject(method, name, bounds);
  const { minX, minY, maxX, maxY } = bounds;
  const copy = { minX, minY, maxX, maxY };
  for (const [side, value] of Object.entries(copy)) checkCoordinate(method, `${name}.${side}`, value);
  checkOrder(method, `${name}.minX`, minX, `${name}.maxX`, maxX);
  checkOrder(method, `${name}.minY`, minY, `${name}.maxY`, maxY);
  return copy;
}
