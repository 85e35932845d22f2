import {
  checkBoolean,
  checkCount,
  checkDistance,
  checkId,
  checkInteger,
  checkOptions,
  MAX_COORDINATE,
  MAX_UINT32,
} from '../../common/check.ts';
import type { SightGrid } from '../sight/sight-grid.ts';
import type { Box } from '../types.ts';

/** Options of an area of interest grid. */
export interface AoiOptions {
  /** A target enters a view at this distance or less. From 0 to 1e15. The grid is fastest if most watchers use it. */
  range: number;
  /** A target leaves beyond this distance, so one on the edge does not flicker. At least `range`, which is the default. */
  leaveRange?: number;
  /** With `'square'`, the distance is the greater of those along x and along y. Default `'circle'`. */
  shape?: 'circle' | 'square';
  /** Where most entities will be. It is checked, but not needed: the grid has no edge and is as fast without it. */
  bounds?: Box;
  /**
   * Walls: a target in range is seen only if `canSee` accepts the two tiles. Edits count from the next tick, and every
   * instance has the same walls. `tick` throws once the `SightGrid` is disposed of.
   */
  sight?: SightGrid;
  /** The side of a tile of `sight`, in the grid's units. Default 1. */
  tileSize?: number;
}

/** Options of one entity. One that is `undefined` counts as not given. */
export interface AoiEntityOptions {
  /** How far this entity sees, from 0 to 1e15. Default: the grid's range. */
  range?: number;
  /**
   * At least its range. Until it is given, it is the entity's range times the grid's `leaveRange / range`; in a grid
   * of range 0, it is the greater of the entity's range and the grid's `leaveRange`.
   */
  leaveRange?: number;
  /** False for an NPC or an item that needs no view. Default true. */
  watches?: boolean;
  /** False for a spectator. Default true. */
  visible?: boolean;
  /** Entities meet only within one instance: an integer from 0 to 2³² − 1. Default 0. */
  instance?: number;
  /** Seen from any distance within its instance, and through walls, if `visible` and `layers` allow. Default false. */
  global?: boolean;
  /** A mask of 32 bits, signed or not. A watcher sees a target if `sees & layers` is not 0. Default: all bits. */
  layers?: number;
  /** The mask of the layers that this entity sees. Default: all bits. */
  sees?: number;
  /**
   * See only the nearest so many; ties go to the smaller id. A target already in view ranks at its distance times
   * `range / leaveRange`, and global entities and teammates do not count. Default Infinity.
   */
  maxVisible?: number;
  /** Its own extent, from 0 to 1e15. It is added to a watcher's range and leave range. Default 0. */
  radius?: number;
  /** It is never seen by range from farther than this, whatever the watcher's ranges. Default Infinity. */
  visibleRange?: number;
  /**
   * An integer from 0 to 2³² − 1. Within one instance, the members of a team see each other and all that any of them
   * sees by range. One with `watches: false` lends its sight and gets no events. Default 0, which is no team.
   */
  team?: number;
}

const NOT_GIVEN = Number.NaN;

function encodeRange(method: string, name: string, value: number | undefined): number {
  if (value === undefined) return NOT_GIVEN;
  checkDistance(method, name, value, MAX_COORDINATE);
  return value;
}

function encodeFlag(method: string, name: string, value: boolean | undefined): number {
  if (value === undefined) return NOT_GIVEN;
  checkBoolean(method, name, value);
  return Number(value);
}

function encodeMask(method: string, name: string, value: number | undefined): number {
  if (value === undefined) return NOT_GIVEN;
  // JavaScript's bit operators give signed results, as in `1 << 31` and `~HIDDEN`.
  checkInteger(method, name, value, -(2 ** 31), MAX_UINT32);
  return value >>> 0;
}

/** Checks the options, and lists them as `Options` in `assembly/aoi/traits.ts` has them. */
export function encodeOptions(method: string, options: AoiEntityOptions): number[] {
  checkOptions(method, options);
  const { range, leaveRange, watches, visible, instance, global, layers, sees, maxVisible } = options;
  const { radius, visibleRange, team } = options;
  if (visibleRange !== undefined) checkDistance(method, 'visibleRange', visibleRange);
  if (team !== undefined) checkId(method, 'team', team);
  if (instance !== undefined) checkId(method, 'instance', instance);
  if (maxVisible !== undefined) checkCount(method, 'maxVisible', maxVisible);
  return [
    encodeRange(method, 'range', range),
    encodeRange(method, 'leaveRange', leaveRange),
    encodeFlag(method, 'watches', watches),
    encodeFlag(method, 'visible', visible),
    instance ?? NOT_GIVEN,
    encodeFlag(method, 'global', global),
    encodeMask(method, 'layers', layers),
    encodeMask(method, 'sees', sees),
    maxVisible ?? NOT_GIVEN,
    encodeRange(method, 'radius', radius),
    visibleRange ?? NOT_GIVEN,
    team ?? NOT_GIVEN,
    // Whether it stores its view follows from the grid.
    NOT_GIVEN,
  ];
}
