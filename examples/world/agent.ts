import type { Point } from 'wayfield';

/** In tiles. Anything shorter could be lost to rounding. */
const LEAST_STRIDE = 1e-9;

export interface Ground {
  allowsStep(from: Point, to: Point): boolean;
}

/** Walks a path tile by tile, and stops where the way has been shut. Its position is in tiles. */
export class Agent implements Point {
  x: number;
  y: number;
  /** The end of the last path, if the agent was stopped on the way. */
  unreachedGoal: Point | undefined;
  #turns: readonly Point[] = [];
  #next = 0;
  /** The tile that it stands on, or is stepping onto. */
  #tile: Point;

  /** `lane` is the agent's own spot within every tile, which keeps those on one path apart. */
  constructor(
    start: Point,
    readonly lane: Point,
    readonly tilesPerTick: number,
  ) {
    this.x = start.x;
    this.y = start.y;
    this.#tile = start;
  }

  /** An idle agent stands on a whole tile. */
  get isIdle(): boolean {
    return this.#next === this.#turns.length;
  }

  follow(turns: readonly Point[]): void {
    this.#turns = turns;
    this.#next = 0;
    this.unreachedGoal = undefined;
  }

  walk(ground: Ground): void {
    for (let stride = this.tilesPerTick; !this.isIdle; this.#chooseStep(ground)) {
      const { x, y } = this.#tile;
      const distance = Math.sqrt((x - this.x) ** 2 + (y - this.y) ** 2);
      if (distance > stride) {
        this.x += ((x - this.x) * stride) / distance;
        this.y += ((y - this.y) * stride) / distance;
        return;
      }
      this.x = x;
      this.y = y;
      stride -= distance;
      // A step that was chosen but not begun would not hold a door open.
      if (stride < LEAST_STRIDE && !this.#isOnLastTile()) return;
    }
  }

  #isOnLastTile(): boolean {
    const goal = this.#turns[this.#turns.length - 1];
    return goal.x === this.x && goal.y === this.y;
  }

  #chooseStep(ground: Ground): void {
    const from = this.#tile;
    if (this.#turns[this.#next].x === from.x && this.#turns[this.#next].y === from.y) this.#next++;
    if (this.isIdle) return;
    const turn = this.#turns[this.#next];
    const to = { x: from.x + Math.sign(turn.x - from.x), y: from.y + Math.sign(turn.y - from.y) };
    if (ground.allowsStep(from, to)) {
      this.#tile = to;
    } else {
      this.unreachedGoal = this.#turns[this.#turns.length - 1];
      this.#next = this.#turns.length;
    }
  }
}
