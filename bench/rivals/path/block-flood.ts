import { BucketQueue, EMPTY, FLOOD_SHIFT } from './queues.ts';
import { UNSEEN } from './search-tree.ts';
import { lowestBit, NO_ARRIVAL, STEP_COST, STEP_X, STEP_Y, type TileMap } from './tile-map.ts';

export const BLOCK_SHIFT = 4;
/** From one block to the next, in tiles. Neighbours share their border, so a block's side is one more. */
export const PITCH = 1 << BLOCK_SHIFT;
const SIDE = PITCH + 1;

/** A cell is a tile's place in its block. They count from 1, since the queue takes 0 for `EMPTY`. */
export function cellAt(x: number, y: number): number {
  return 1 + y * SIDE + x;
}

const CELLS = cellAt(PITCH, PITCH) + 1;
const OFFSETS = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * SIDE);
/** Per cell, the directions that stay in the block. */
const INWARD = Uint8Array.from({ length: CELLS }, (_, cell) => {
  const [x, y] = [(cell - 1) % SIDE, Math.floor((cell - 1) / SIDE)];
  const isInside = (at: number): boolean => at >= 0 && at < SIDE;
  return STEP_X.reduce((bits, dx, way) => bits | (+(isInside(x + dx) && isInside(y + STEP_Y[way])) << way), 0);
});

/** Dijkstra's algorithm on a copy of one block. */
export class BlockFlood {
  /** By cell, after `flood`. */
  readonly distances = new Int32Array(CELLS);
  private readonly costs = new Uint8Array(CELLS);
  private readonly moves = new Uint8Array(CELLS);
  private readonly even = new Uint8Array(CELLS);
  private readonly arrivals = new Uint8Array(CELLS);
  private readonly queue = new BucketQueue();

  constructor(private readonly map: TileMap) {}

  /** Copies the block whose top-left tile is at the caller's (left, top). */
  load(left: number, top: number): void {
    const { map, costs, moves, even } = this;
    const width = Math.min(SIDE, map.width - left);
    const height = Math.min(SIDE, map.height - top);
    for (let y = 0; y < height; y++) {
      for (let x = 0, tile = map.tileAt(left, top + y), cell = cellAt(0, y); x < width; x++, tile++, cell++) {
        costs[cell] = map.costs[tile];
        moves[cell] = map.moves[tile] & INWARD[cell];
        // Pruning counts on ways through all eight neighbours.
        even[cell] = INWARD[cell] === 0xff ? map.even[tile] : 0;
      }
    }
  }

  /** Finds the cost from `root` to every cell or, with `backwards`, from every cell to `root`. */
  flood(root: number, backwards: boolean): void {
    const { distances, costs, moves, even, arrivals, queue } = this;
    const { successors } = this.map;
    distances.fill(UNSEEN);
    distances[root] = 0;
    arrivals[root] = NO_ARRIVAL;
    queue.restart(root, 0);
    for (let cell = queue.pop(); cell !== EMPTY; cell = queue.pop()) {
      const soFar = distances[cell];
      for (let left = moves[cell] & successors[even[cell] & arrivals[cell]]; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = cell + OFFSETS[direction];
        const distance = soFar + STEP_COST[direction] * costs[backwards ? cell : next];
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        arrivals[next] = direction + 1;
        queue.push(next, distance >> FLOOD_SHIFT);
      }
    }
  }
}
