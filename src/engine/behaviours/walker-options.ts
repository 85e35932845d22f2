import type { MovementProfile, PathGrid, PathStatus, RouteOptions } from '../../../bindings/index.ts';
import { checkSearchOptions } from '../../../bindings/path/option-checks.ts';
import type { Point } from '../../../bindings/types.ts';
import { checkInteger, checkOptionalFunction, checkOptions, MAX_UINT32, outOfRange } from '../../../common/check.ts';
import type { LinkCrossing } from '../../movement/crossing.ts';
import { checkAmount, checkMethods, checkPoint } from '../check.ts';
import type { SceneNode } from '../scene/types.ts';
import { checkLooks, type WalkLooks } from './walk-looks.ts';

/** Options of a walker. */
export interface WalkerOptions {
  /** In tiles a second. Default 4. */
  speed?: number;
  /** Without one, `goTo` walks in a straight line. */
  grid?: PathGrid;
  /** Where in the scene the grid's corner is. Routes are measured from it. Default (0, 0). */
  origin?: Point;
  /** For every search. Here `closest` is true by default. */
  routing?: RouteOptions;
  /** Its kind of unit, made by `grid`. It replaces a `size` or a `profile` in `routing`. */
  profile?: MovementProfile;
  /** Without them, the node's look is left alone. */
  looks?: WalkLooks;
  /** It has crossed a link, whose ends are tiles of the grid, and stands at the far end. It walks on unless stopped. */
  onCross?(node: SceneNode, link: LinkCrossing): void;
  /** It has come to the end of a route. With `'partial'`, that is only as near to its goal as it could get. */
  onArrive?(node: SceneNode, status: PathStatus): void;
  /** An edit of the grid or a change of its profile has left it no route, and it has stopped. */
  onBlocked?(node: SceneNode, status: PathStatus): void;
}

/** Checks the options that do not depend on the kind of grid. */
export function checkCommonOptions(method: string, options: Omit<WalkerOptions, 'grid'>): void {
  const { speed, looks } = options;
  if (speed !== undefined) checkAmount(method, 'speed', speed, 0);
  if (looks !== undefined) checkLooks(method, looks);
  for (const name of ['onCross', 'onArrive', 'onBlocked'] as const) checkOptionalFunction(method, name, options[name]);
}

export function checkProfile(method: string, grid: PathGrid | undefined, profile: MovementProfile | undefined): void {
  if (profile === undefined) return;
  if (!grid) throw outOfRange(method, 'profile', 'left out for a walker that has no grid', profile);
  checkSearchOptions(method, grid, { profile });
}

export function checkWalkerOptions(method: string, options: WalkerOptions): void {
  checkOptions(method, options);
  checkCommonOptions(method, options);
  const { grid, origin, routing = {}, profile } = options;
  if (grid !== undefined) checkMethods(method, 'grid', grid, 'findRoute');
  if (origin !== undefined) checkPoint(method, 'origin', origin);
  checkOptions(method, routing, 'routing');
  if (routing.size !== undefined) checkInteger(method, 'routing.size', routing.size, 1, MAX_UINT32);
  if (grid) checkSearchOptions(method, grid, routing);
  checkProfile(method, grid, profile);
}
