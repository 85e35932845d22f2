// Colyseus, of whatever version the game has. A named import of something that an older version lacks would keep the
// whole entry from loading, and `AoiViews` with it. So the other modules import only types from Colyseus, and read its
// values from here once `checkColyseus` has passed.

import * as colyseus from '@colyseus/core';

export { colyseus };

/** Colyseus does not export its version, and a bundled server has no package.json to read, so this looks for a feature. */
export function checkColyseus(method: string): void {
  if ('restoreMissingRoomCaches' in colyseus.matchMaker) return;
  throw new Error(`${method}: @colyseus/core must be 0.18.17 or later, and the installed version is older`);
}
