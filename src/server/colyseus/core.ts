// Colyseus, of whatever version the game has. A named import of something that an older version lacks would keep the
// whole entry from loading, and `AoiViews` with it. So the other modules import only types from Colyseus, and read its
// values from here once `checkColyseus` has passed.

import * as colyseus from '@colyseus/core';

export { colyseus };

/**
 * For each version that something needs, a function of the matchmaker that came with it. Colyseus does not export its
 * version, and a bundled server has no package.json to read.
 */
const VERSION_PROBES = { '0.16': 'getLocalRoomById', '0.18.17': 'restoreMissingRoomCaches' };

export function checkColyseus(method: string, least: keyof typeof VERSION_PROBES): void {
  if (VERSION_PROBES[least] in colyseus.matchMaker) return;
  throw new Error(`${method}: @colyseus/core must be ${least} or later, and the installed version is older`);
}
