// What a full server is given to do.

import { withPatches } from '../workloads/map-variants.ts';
import { generateMap, type Terrain } from '../workloads/maps.ts';

const LARGEST_WALL = 12;

export interface Workload {
  /** The map has patches of different costs and is prepared, and a door opens or shuts in every tick. */
  isRealPlay: boolean;
  ticksBetweenClicks: number;
  /** A click lies up to so many tiles away on each axis. */
  clickReach: number;
}

export const STROLL: Workload = { isRealPlay: false, ticksBetweenClicks: 80, clickReach: 25 };
/** Its clicks are within 20 tiles. */
export const REAL_PLAY: Workload = { isRealPlay: true, ticksBetweenClicks: 20, clickReach: 14 };

export function terrainOf({ isRealPlay }: Workload, side: number): Terrain {
  const map = generateMap(side, LARGEST_WALL);
  return isRealPlay ? withPatches(map) : map;
}
