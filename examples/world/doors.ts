import type { Point } from 'wayfield';
import type { Edit } from '../../bench/workloads/edits.ts';
import type { Random } from '../../bench/workloads/random.ts';
import type { Land } from './land.ts';

const MOST_DOORS = 100;
const PLACES_TRIED = 5000;
/** In tiles. */
const WIDEST_DOOR = 6;
/** Per door and tick. */
const SWING_CHANCE = 1 / 100;

interface Door {
  /** Each with its cost when open. */
  tiles: Edit[];
  isShut: boolean;
}

/** Doors across the narrow gaps of a land. They start open, and swing at random. */
export class Doors {
  readonly #land: Land;
  readonly #random: Random;
  readonly #doors: Door[] = [];

  constructor(land: Land, random: Random) {
    this.#land = land;
    this.#random = random;
    const { width, costs } = land.terrain;
    const taken = new Set<number>();
    for (let tries = 0; tries < PLACES_TRIED && this.#doors.length < MOST_DOORS; tries++) {
      const gap = gapThrough(land, land.randomTile(random), random.chance(0.5));
      if (!gap || gap.some(({ x, y }) => taken.has(y * width + x))) continue;
      for (const { x, y } of gap) taken.add(y * width + x);
      this.#doors.push({ tiles: gap.map(({ x, y }) => ({ x, y, cost: costs[y * width + x] })), isShut: false });
    }
  }

  /** Opens and shuts some doors of the land, and returns the edits of each. A door with someone in it stays open. */
  swing(walkers: readonly Point[]): Edit[][] {
    const swings: Edit[][] = [];
    for (const door of this.#doors) {
      if (!this.#random.chance(SWING_CHANCE)) continue;
      if (!door.isShut && walkers.some((walker) => isInDoorway(walker, door))) continue;
      door.isShut = !door.isShut;
      const edits = door.isShut ? door.tiles.map((tile) => ({ ...tile, cost: 0 })) : door.tiles;
      for (const edit of edits) this.#land.edit(edit);
      swings.push(edits);
    }
    return swings;
  }
}

/** The row or column of open tiles from wall to wall through a tile, if it is narrow enough for a door. */
function gapThrough(land: Land, { x, y }: Point, isRow: boolean): Point[] | undefined {
  const tileAt = (offset: number): Point => (isRow ? { x: x + offset, y } : { x, y: y + offset });
  const isOpen = (offset: number): boolean => land.isOpen(tileAt(offset).x, tileAt(offset).y);
  let [first, last] = [0, 0];
  while (last - first < WIDEST_DOOR && isOpen(first - 1)) first--;
  while (last - first < WIDEST_DOOR && isOpen(last + 1)) last++;
  return last - first < WIDEST_DOOR ? Array.from({ length: last - first + 1 }, (_, i) => tileAt(first + i)) : undefined;
}

/** Someone in mid-step is on both tiles, and on the two beside a diagonal step. */
function isInDoorway({ x, y }: Point, { tiles }: Door): boolean {
  const [first, last] = [tiles[0], tiles[tiles.length - 1]];
  return x > first.x - 1 && x < last.x + 1 && y > first.y - 1 && y < last.y + 1;
}
