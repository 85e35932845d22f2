// The reference against which paths are checked: the rules of movement and Dijkstra's algorithm, written plainly.

import type { Point } from 'wayfield';

export interface Rules {
  width: number;
  height: number;
  /** Row by row: 0 for a wall, otherwise at least 0.5. */
  costs: ArrayLike<number>;
  /** A diagonal step needs only one of the tiles beside it open. */
  cutsCorners?: boolean;
  /** A tile that can be left by one straight step only. */
  oneWay?: Point & { dx: number; dy: number };
  /** The tiles are hexes, and the odd rows are shifted east. */
  isHex?: boolean;
  /** The link that leaves each tile, by the tile's index. It costs at least 0.5. */
  linkFrom?: ReadonlyMap<number, { to: Point; cost: number }>;
}

export interface Query {
  start: Point;
  goal: Point;
  /** The square of the distance from the goal that counts as arrival. 0, unless given. */
  rangeSquared?: number;
  /** Which tiles count as arrival, in place of those around `goal`. */
  isGoal?(x: number, y: number): boolean;
}

/** How far, as a share, a field's cost may be from its next step and the cost there. */
const FIELD_TOLERANCE = 1e-4;

/** The cost of a step to a neighbour, or `Infinity` if it is not allowed. */
function stepCost(rules: Rules, x: number, y: number, dx: number, dy: number): number {
  const { width, height, costs, oneWay } = rules;
  if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) return Infinity;
  if (oneWay && oneWay.x === x && oneWay.y === y && (oneWay.dx !== dx || oneWay.dy !== dy)) return Infinity;
  const cost = costs[(y + dy) * width + x + dx] || Infinity;
  if (dx === 0 || dy === 0) return cost;
  if (rules.isHex) return dx === (y % 2 === 1 ? 1 : -1) ? cost : Infinity;
  const openSides = Number(costs[y * width + x + dx] > 0) + Number(costs[(y + dy) * width + x] > 0);
  return openSides >= (rules.cutsCorners ? 1 : 2) ? cost * Math.SQRT2 : Infinity;
}

function hasArrived({ goal, rangeSquared = 0, isGoal }: Query, x: number, y: number): boolean {
  return isGoal ? isGoal(x, y) : (x - goal.x) ** 2 + (y - goal.y) ** 2 <= rangeSquared;
}

/** `Infinity` if there is no way. */
export function cheapestCost(rules: Rules, query: Query): number {
  const { width, height, costs } = rules;
  const first = query.start.y * width + query.start.x;
  if (costs[first] === 0) return Infinity;
  const best = new Float64Array(width * height).fill(Infinity);
  const isClosed = new Uint8Array(width * height);
  // Dial's buckets: no step costs less than a bucket is wide, so the tiles of one bucket cannot improve each other.
  const buckets: number[][] = [[first]];
  const bucketWidth = 0.5;
  best[first] = 0;
  const reach = (tile: number, cost: number): void => {
    if (cost === Infinity || cost >= best[tile]) return;
    best[tile] = cost;
    const later = Math.floor(cost / bucketWidth);
    buckets[later] ??= [];
    buckets[later].push(tile);
  };
  for (let bucket = 0; bucket < buckets.length; bucket++) {
    let arrival = Infinity;
    for (const tile of buckets[bucket] ?? []) {
      if (isClosed[tile]) continue;
      isClosed[tile] = 1;
      const x = tile % width;
      const y = (tile - x) / width;
      if (hasArrived(query, x, y)) arrival = Math.min(arrival, best[tile]);
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) reach(tile + dy * width + dx, best[tile] + stepCost(rules, x, y, dx, dy));
      }
      const link = rules.linkFrom?.get(tile);
      if (link) reach(link.to.y * width + link.to.x, best[tile] + link.cost);
    }
    if (arrival < Infinity) return arrival;
  }
  return Infinity;
}

/** Walks a path and returns its cost: `Infinity` if it is empty, and NaN if it breaks a rule or misses an end. */
export function costOfPath(rules: Rules, query: Query, path: readonly Point[]): number {
  if (path.length === 0) return Infinity;
  let { x, y } = query.start;
  if (path[0].x !== x || path[0].y !== y) return Number.NaN;
  let total = 0;
  for (const next of path.slice(1)) {
    const isStep = Math.max(Math.abs(next.x - x), Math.abs(next.y - y)) === 1;
    const link = rules.linkFrom?.get(y * rules.width + x);
    const byLink = link?.to.x === next.x && link.to.y === next.y ? link.cost : Infinity;
    total += Math.min(byLink, isStep ? stepCost(rules, x, y, next.x - x, next.y - y) : Infinity);
    ({ x, y } = next);
  }
  return total < Infinity && hasArrived(query, x, y) ? total : Number.NaN;
}

/** Whether each tile's cost is that of its best step and the cost there. Only the cheapest costs satisfy that everywhere. */
export function isCheapestField(rules: Rules, goal: Point, costAt: (x: number, y: number) => number): boolean {
  const { width, height, costs } = rules;
  const field = new Float64Array(width * height).map((_, tile) => costAt(tile % width, Math.floor(tile / width)));
  return field.every((cost, tile) => {
    if (costs[tile] === 0) return cost === Infinity;
    const x = tile % width;
    const y = (tile - x) / width;
    let best = x === goal.x && y === goal.y ? 0 : Infinity;
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const step = dx === 0 && dy === 0 ? Infinity : stepCost(rules, x, y, dx, dy);
        if (step < Infinity) best = Math.min(best, step + field[tile + dy * width + dx]);
      }
    }
    return Math.abs(grade(cost, best) - 1) <= FIELD_TOLERANCE;
  });
}

/** 1 if the cost is the cheapest, which may be 0 or `Infinity`. */
export function grade(cost: number, cheapest: number): number {
  return cost === cheapest ? 1 : cost / cheapest;
}
