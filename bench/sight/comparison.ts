// Implementations must see the tiles that a `SightGrid` sees. rot.js has another rule, so it need only come close.

import { type Point, SightGrid } from 'wayfield';
import type { Identity } from '../harness/row.ts';
import type { Terrain } from '../workloads/maps.ts';
import type { Random } from '../workloads/random.ts';

/** rot.js shows any tile that a ray touches, so it sees a little more, and more so among many small walls. */
const PEER_SLACK = { missing: 0.05, extra: 0.5 };

export function opacityOf({ costs }: Terrain): Uint8Array {
  return costs.map((cost) => Number(cost === 0));
}

export function sightOf(map: Terrain): SightGrid {
  return new SightGrid(map.width, map.height, { opaque: opacityOf(map) });
}

export function isClear({ width, height, costs }: Terrain, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height && costs[y * width + x] !== 0;
}

export function clearTile(map: Terrain, random: Random): Point {
  for (;;) {
    const tile = { x: random.below(map.width), y: random.below(map.height) };
    if (isClear(map, tile)) return tile;
  }
}

/** Compares sets of tiles with the right ones, and sums up the differences. */
export class TileComparison {
  private expected = 0;
  private missing = 0;
  private extra = 0;

  compare(actual: Set<number>, expected: Set<number>): void {
    let shared = 0;
    for (const tile of actual) if (expected.has(tile)) shared++;
    this.expected += expected.size;
    this.missing += expected.size - shared;
    this.extra += actual.size - shared;
  }

  /** 1 for a pass, or else NaN. */
  grade(role: Identity['role']): number[] {
    const { missing, extra } = role === 'peer' ? PEER_SLACK : { missing: 0, extra: 0 };
    return [this.missing <= missing * this.expected && this.extra <= extra * this.expected ? 1 : Number.NaN];
  }
}
