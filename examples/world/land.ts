import type { Box, Point } from 'wayfield';
import { RANGE } from '../../bench/workloads/crowd.ts';
import type { Edit } from '../../bench/workloads/edits.ts';
import { largestRegion, type Terrain } from '../../bench/workloads/maps.ts';
import type { Random } from '../../bench/workloads/random.ts';

/** How many others an agent has in range, out in the open. */
const NEIGHBOURS = 50;

const GOAL_STEPS = 128;
const TURN_CHANCE = 1 / 24;
/** Clockwise from north. */
const STEP_X = [0, 1, 0, -1];
const STEP_Y = [-1, 0, 1, 0];

/**
 * Where the agents live: the largest connected part of a map. Tiles are scaled to world units so that the crowd is
 * equally dense on any map, a tiny one included.
 */
export class Land {
  /** The side of a tile, in world units. */
  readonly tileSize: number;
  /** The tile whose corner is the world's origin. */
  readonly origin: Point;
  /** In world units. */
  readonly bounds: Box;
  /** The map as it is now. */
  readonly terrain: Terrain;
  readonly #tiles: number[];

  constructor(terrain: Terrain, population: number) {
    this.terrain = { ...terrain, costs: terrain.costs.slice() };
    this.#tiles = largestRegion(terrain.costs, terrain.width);
    if (this.#tiles.length === 0) throw new RangeError('the map is all walls, so there is nowhere to walk');
    this.tileSize = RANGE * Math.sqrt((Math.PI * population) / (NEIGHBOURS * this.#tiles.length));
    const { minX, minY, maxX, maxY } = this.#extent();
    this.origin = { x: minX, y: minY };
    this.bounds = { minX: 0, minY: 0, maxX: (maxX - minX) * this.tileSize, maxY: (maxY - minY) * this.tileSize };
  }

  randomTile(random: Random): Point {
    return this.#pointOf(this.#tiles[random.below(this.#tiles.length)]);
  }

  /** The end of a random stroll. Even in a maze, the shortest way there is no longer than the stroll. */
  goalFrom({ x, y }: Point, random: Random): Point {
    let heading = random.below(4);
    for (let step = 0; step < GOAL_STEPS; step++) {
      const isClear = this.isOpen(x + STEP_X[heading], y + STEP_Y[heading]);
      if (isClear) {
        x += STEP_X[heading];
        y += STEP_Y[heading];
      }
      if (!isClear || random.chance(TURN_CHANCE)) heading = (heading + (random.chance(0.5) ? 1 : 3)) % 4;
    }
    return { x, y };
  }

  /** Whether a step to a neighbouring tile enters no wall and cuts no corner. */
  allowsStep(from: Point, to: Point): boolean {
    return this.isOpen(to.x, to.y) && this.isOpen(from.x, to.y) && this.isOpen(to.x, from.y);
  }

  edit({ x, y, cost }: Edit): void {
    this.terrain.costs[y * this.terrain.width + x] = cost;
  }

  isOpen(x: number, y: number): boolean {
    const { width, height, costs } = this.terrain;
    return x >= 0 && x < width && y >= 0 && y < height && costs[y * width + x] > 0;
  }

  #pointOf(tile: number): Point {
    const { width } = this.terrain;
    return { x: tile % width, y: Math.floor(tile / width) };
  }

  /** In tiles. */
  #extent(): Box {
    const box = { minX: Infinity, minY: Infinity, maxX: 0, maxY: 0 };
    for (const tile of this.#tiles) {
      const { x, y } = this.#pointOf(tile);
      box.minX = Math.min(box.minX, x);
      box.minY = Math.min(box.minY, y);
      box.maxX = Math.max(box.maxX, x + 1);
      box.maxY = Math.max(box.maxY, y + 1);
    }
    return box;
  }
}
