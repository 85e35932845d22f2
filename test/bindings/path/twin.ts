// The rules of a PathGrid, written out as plainly as they can be, with Dijkstra's algorithm on a list.

import type { Diagonals, Direction, PathOptions, Point } from 'wayfield';

export const DIRECTIONS: Direction[] = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'];
export const STEPS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

const DIRECTION_BY_STEP: Direction[][] = [
  ['nw', 'n', 'ne'],
  ['w', undefined, 'e'],
  ['sw', 's', 'se'],
];

export const tileOf = ({ x, y }: Point) => ({ x: Math.floor(x), y: Math.floor(y) });
export const squaredDistance = (a: Point, b: Point) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

export class TwinGrid {
  costs: number[];
  exits: Direction[][];

  constructor(
    readonly width: number,
    readonly height: number,
    readonly diagonals: Diagonals,
    costs: number[],
  ) {
    this.costs = costs.map(Math.fround);
    this.exits = costs.map(() => DIRECTIONS);
  }

  get tiles(): Point[] {
    return this.costs.map((_, index) => ({ x: index % this.width, y: Math.floor(index / this.width) }));
  }

  index({ x, y }: Point) {
    return y * this.width + x;
  }

  contains({ x, y }: Point) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  costAt(tile: Point) {
    return this.contains(tile) ? this.costs[this.index(tile)] : 0;
  }

  fill(left: number, top: number, width: number, height: number, cost: number) {
    for (let y = top; y < top + height; y++)
      this.costs.fill(Math.fround(cost), y * this.width + left, y * this.width + left + width);
  }

  /** Whether a test holds for every tile that the unit covers. */
  coversOnly(place: Point, { size = 1 }: PathOptions, test: (tile: Point) => boolean) {
    for (let y = place.y; y < place.y + size; y++) {
      for (let x = place.x; x < place.x + size; x++) if (!test({ x, y })) return false;
    }
    return true;
  }

  fits(place: Point, options: PathOptions = {}) {
    const isAvoided = (tile: Point) =>
      options.avoid?.some(({ x, y }) => Math.floor(x) === tile.x && Math.floor(y) === tile.y);
    return this.coversOnly(place, options, (tile) => this.costAt(tile) > 0 && !isAvoided(tile));
  }

  canExit(place: Point, dx: number, dy: number, options: PathOptions = {}) {
    const exit = DIRECTION_BY_STEP[dy + 1][dx + 1];
    return this.coversOnly(
      place,
      options,
      (tile) => !this.contains(tile) || this.exits[this.index(tile)].includes(exit),
    );
  }

  /** Infinity if the step is not allowed. */
  stepCost(from: Point, to: Point, options: PathOptions = {}) {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    if (Math.max(Math.abs(dx), Math.abs(dy)) !== 1) return Infinity;
    if (!this.fits(from, options) || !this.fits(to, options) || !this.canExit(from, dx, dy, options)) return Infinity;
    if (dx === 0 || dy === 0) return this.costAt(to);

    const across = { x: to.x, y: from.y };
    const down = { x: from.x, y: to.y };
    const openSides = Number(this.fits(across, options)) + Number(this.fits(down, options));
    if (openSides < { 'no-cutting': 2, 'cut-corners': 1, always: 0, never: 3 }[this.diagonals]) return Infinity;
    const acrossFirst = this.canExit(from, dx, 0, options) && this.canExit(across, 0, dy, options);
    const downFirst = this.canExit(from, 0, dy, options) && this.canExit(down, dx, 0, options);
    return acrossFirst || downFirst ? Math.SQRT2 * this.costAt(to) : Infinity;
  }

  /** Each tile's cost from the sources, or with `inward` to them. */
  flood(sources: Point[], options: PathOptions = {}, inward = false) {
    const best = this.costs.map(() => Infinity);
    const isDone = this.costs.map(() => false);
    const open = sources.filter((source) => this.fits(source, options));
    for (const source of open) best[this.index(source)] = 0;
    while (open.length > 0) {
      let cheapest = 0;
      for (let at = 1; at < open.length; at++) {
        if (best[this.index(open[at])] < best[this.index(open[cheapest])]) cheapest = at;
      }
      const [tile] = open.splice(cheapest, 1);
      isDone[this.index(tile)] = true;
      for (const [dx, dy] of STEPS) {
        const next = { x: tile.x + dx, y: tile.y + dy };
        if (!this.contains(next) || isDone[this.index(next)]) continue;
        const step = inward ? this.stepCost(next, tile, options) : this.stepCost(tile, next, options);
        const total = best[this.index(tile)] + step;
        if (total >= best[this.index(next)] || total > (options.maxCost ?? Infinity)) continue;
        if (best[this.index(next)] === Infinity) open.push(next);
        best[this.index(next)] = total;
      }
    }
    return best;
  }

  /** The status and the cost of a search, and the tiles on which its path may end. */
  search(from: Point, to: Point[], options: PathOptions = {}) {
    const nothing = (status: string) => ({ status, cost: Infinity, ends: [] as Point[] });
    const start = tileOf(from);
    const goals = to.map(tileOf);
    const onMap = goals.filter((goal) => this.contains(goal));
    if (!this.contains(start) || (goals.length > 0 && onMap.length === 0 && !options.closest))
      return nothing('out-of-bounds');
    if (!this.fits(start, options)) return nothing('blocked-start');

    const costs = this.flood([start], options);
    const reached = this.tiles.filter((tile) => costs[this.index(tile)] < Infinity);
    const distance = (tile: Point, among: Point[]) => Math.min(...among.map((goal) => squaredDistance(tile, goal)));
    const answer = (status: string, ends: Point[]) => ({
      status,
      cost: Math.min(...ends.map((end) => costs[this.index(end)])),
      ends,
    });
    const arrivals = reached.filter(
      (tile) => onMap.length > 0 && Math.sqrt(distance(tile, onMap)) <= (options.range ?? 0),
    );
    if (arrivals.length > 0) return answer('found', arrivals);
    if (!options.closest || goals.length === 0) return nothing('unreachable');
    const least = Math.min(...reached.map((tile) => distance(tile, goals)));
    return answer(
      'partial',
      reached.filter((tile) => distance(tile, goals) === least),
    );
  }

  /** Infinity if a step of it is not allowed. */
  pathCost(path: Point[], options: PathOptions = {}) {
    return path.slice(1).reduce((total, tile, index) => total + this.stepCost(path[index], tile, options), 0);
  }
}
