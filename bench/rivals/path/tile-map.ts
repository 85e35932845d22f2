import type { Point } from 'wayfield';

/** Step costs are integers. 99 / 70 is within 0.006% of √2. */
export const STRAIGHT = 70;
export const DIAGONAL = 99;
export const HALF_STRAIGHT = 35;

/** The eight directions, clockwise from north; the odd ones are diagonal. */
export const STEP_X = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);
export const STEP_Y = Int8Array.of(-1, -1, 0, 1, 1, 1, 0, -1);
export const STEP_COST = Int32Array.from(STEP_X, (_, direction) => (direction & 1 ? DIAGONAL : STRAIGHT));

/** How a tile was reached: its direction plus one, or this for the root of a search. */
export const NO_ARRIVAL = 0;
/** In `TileMap.even`, a mask that keeps any arrival. */
const EVEN = 15;

/**
 * The directions worth trying from a tile on even ground, by its arrival. These are jump point search's natural
 * successors: any other neighbour is reached as cheaply without this tile.
 */
function naturalSuccessors(diagonals: boolean): Uint8Array {
  return Uint8Array.from({ length: 9 }, (_, arrival) => {
    if (arrival === NO_ARRIVAL) return 0xff;
    const direction = arrival - 1;
    const fansOut = diagonals ? direction % 2 === 1 : STEP_X[direction] === 0;
    const turn = fansOut ? (diagonals ? 1 : 2) : 0;
    return (1 << direction) | (1 << ((direction + turn) & 7)) | (1 << ((direction - turn) & 7));
  });
}

/**
 * The cost of a step between two tiles, made the same both ways for landmarks. A straight step costs the mean of the
 * two, which is its true cost less half of `to - from`. Along a path those halves cancel but for the ends. A diagonal
 * step gets the most that stays within the same rule, which is less than the mean.
 */
export function boundingStep(direction: number, from: number, to: number): number {
  return STEP_COST[direction] * Math.min(from, to) + HALF_STRAIGHT * Math.abs(from - to);
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * Tile costs inside a border of walls, so that no search checks bounds. A tile is its index in the bordered map, and
 * the searches' x and y count the border too.
 */
export class TileMap {
  readonly stride: number;
  readonly rows: number;
  /** 0 for a wall. */
  readonly costs: Uint8Array;
  /** One bit per direction in which a step is legal. */
  readonly moves: Uint8Array;
  /** Not 0 where a tile and its eight neighbours are open and cost the same. */
  readonly even: Uint8Array;
  /** The directions to try from a tile, indexed by `even[tile] & arrival`. */
  readonly successors: Uint8Array;
  /** What a step in each direction adds to a tile. */
  readonly offsets: Int32Array;
  /** How many tiles cost more than 1. */
  costlyTiles = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    costs: Uint8Array,
    readonly diagonals: boolean,
  ) {
    this.stride = width + 2;
    this.rows = height + 2;
    this.costs = new Uint8Array(this.stride * this.rows);
    this.moves = new Uint8Array(this.costs.length);
    this.even = new Uint8Array(this.costs.length);
    this.successors = naturalSuccessors(diagonals);
    this.offsets = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * this.stride);
    for (let y = 0; y < height; y++) this.costs.set(costs.subarray(y * width, (y + 1) * width), this.tileAt(0, y));
    for (let tile = 0; tile < this.costs.length; tile++) {
      this.findMoves(tile);
      if (this.costs[tile] > 1) this.costlyTiles++;
    }
  }

  copy(): TileMap {
    const { width, height } = this;
    const costs = new Uint8Array(width * height);
    for (let y = 0; y < height; y++)
      costs.set(this.costs.subarray(this.tileAt(0, y), this.tileAt(width, y)), y * width);
    return new TileMap(width, height, costs, this.diagonals);
  }

  /** The tile at the caller's coordinates. */
  tileAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  /** The caller's coordinates of a tile. */
  pointOf(tile: number): Point {
    const y = (tile / this.stride) | 0;
    return { x: tile - y * this.stride - 1, y: y - 1 };
  }

  setCost(tile: number, cost: number): void {
    this.costlyTiles += +(cost > 1) - +(this.costs[tile] > 1);
    this.costs[tile] = cost;
    this.findMoves(tile);
    for (let direction = 0; direction < 8; direction++) this.findMoves(tile + this.offsets[direction]);
  }

  private findMoves(tile: number): void {
    const { costs, offsets } = this;
    let open = 0;
    let differences = 0;
    const own = costs[tile];
    if (own !== 0) {
      for (let direction = 0; direction < 8; direction++) {
        const cost = costs[tile + offsets[direction]];
        open |= +(cost !== 0) << direction;
        differences |= cost ^ own;
      }
    }
    this.even[tile] = own !== 0 && differences === 0 ? EVEN : 0;
    const straight = open & 0b01010101;
    // A diagonal needs the directions on both sides of it; north lies beside the last one too.
    const flanked = (straight << 1) & ((straight >> 1) | (straight << 7));
    this.moves[tile] = this.diagonals ? straight | (open & flanked) : straight;
  }
}
